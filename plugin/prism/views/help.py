"""`/prism:help`."""

from prism.views.document import Document, Paragraph, Verbatim

_COMMANDS = {
    "/prism:score": "what you spent, the changes most worth making, and your session scores",
    "/prism:spend": "what your spend went on, and what led up to each usage limit",
    "/prism:fixes": "settings that would save money, and mistakes that keep coming back",
    "/prism:report": "all of that as a page, which opens down to each session",
    "/prism:fresh": "a brief of the work in hand, which the conversation after /clear gets",
    "/prism:analyze": "the tokens that your instruction files add to every session, and what in them is stale",
    "/prism:advisor TEXT": "a draft's faults and the files it likely means, before you send it",
    "/prism:rewrite TEXT": "has the model rewrite a draft, which spends tokens",
    "/prism:mute [CODE]": "silences a tip or a notice",
}


def help_view() -> Document:
    width = max(map(len, _COMMANDS))
    return [
        Paragraph("Prism reads your Claude Code sessions to find avoidable waste. It edits nothing unasked."),
        Verbatim(tuple(f"{name:{width}}  {about}" for name, about in _COMMANDS.items())),
        Paragraph(
            "PQ scores a request's wording, from 0 to 10: how specific it is, and how well it keeps to one goal."
            " In a terminal, `prism --help` lists the rest, and `prism doctor` checks the installation."
        ),
    ]
