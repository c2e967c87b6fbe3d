FROM python:3.11-slim

COPY . /src
RUN cd /src && pip install --no-cache-dir --requirement requirements.txt \
    && useradd --system smsgame && install --directory --owner smsgame /data

# Unless DATABASE_URL says otherwise, the database is a SQLite file here.
WORKDIR /data
VOLUME /data
USER smsgame
EXPOSE 8000
CMD ["smsgame", "serve"]
