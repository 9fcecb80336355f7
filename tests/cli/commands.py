from kubectl_ready.cli.main import command_group


def every_command():
    """Each command that can be run, by the words that name it, such as "get" or "journal info"."""
    return {
        f"{name} {word}".strip(): command
        for name, top in command_group().commands.items()
        for word, command in getattr(top, "commands", {"": top}).items()
    }
