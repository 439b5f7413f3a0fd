from hopsmith.cli import app

app(prog_name="hopsmith")
