release: smsgame migrate
web: smsgame serve
