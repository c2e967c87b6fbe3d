"""`smsgame demo`: the game in a browser."""

import click

HOST = "127.0.0.1"


@click.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=8000,
    show_default=True,
    help="Where to serve the page, on this machine only.",
)
def demo(port: int) -> None:
    """Play on a page of pretend phones, with no Twilio account.

    Runs the real server against a stand-in for Twilio. It ignores your settings, sends no real
    text, and forgets its games when you stop it.
    """
    import tempfile
    from pathlib import Path

    from smsgame.app import App
    from smsgame.sandbox.demo import Demo
    from smsgame.sandbox.demo_page import mount_page
    from smsgame.server import serve

    url = f"http://{HOST}:{port}"

    def make_app(folder: Path) -> App:
        demo = Demo(url, folder)
        mount_page(demo)
        click.echo(f"Open {url} to play. Ctrl-C stops the demo.")
        return demo.app

    with tempfile.TemporaryDirectory(prefix="smsgame-demo-") as folder:
        serve(lambda: make_app(Path(folder)), HOST, port)
