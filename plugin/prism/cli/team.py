"""`prism team`: what the team's administrator runs, and what each developer does."""

import shlex
from typing import Annotated
from urllib.parse import quote, urlencode

from cyclopts import App, Parameter

from prism.cli.output import JsonFlag, say, say_json
from prism.config import load_settings
from prism.errors import InputError
from prism.ingest import sharing
from prism.paths import load_paths, settle_paths
from prism.store import outbox, team
from prism.store.connection import connect, is_set_up
from prism.store.database import Database
from prism.store.team import Member
from prism.text.plural import plural

command = App(name="team")

Url = Annotated[str, Parameter(help="The administrator's Postgres URL. Without it, `team_url`.", show_default=False)]
Org = Annotated[str, Parameter(help="The organisation, whose developers see its figures together.")]

_LONGEST_NAME = 200
# How to reach and trust the server. A client certificate and its key are the administrator's alone.
_PASSED_ON = (
    *("sslmode", "sslrootcert", "sslcrl", "sslcrldir", "sslnegotiation", "ssl_min_protocol_version"),
    *("channel_binding", "target_session_attrs"),
)


@command.command
def init(*, url: Url = "", json: JsonFlag = False) -> None:
    """Make the schema in the team's database, or bring it up to date, and list its developers."""
    with team.as_administrator(_administrator(url)) as database:
        members = team.members(database)
    if json:
        return say_json({"members": [_names(member) for member in members]})
    say("The team's database is ready. Add a developer with: prism team add DEVELOPER --org ORG")
    for member in members:
        say(f"  {member.org_id}: {member.developer_id}")
    return None


@command.command
def add(developer: str, *, org: Org, url: Url = "", json: JsonFlag = False) -> None:
    """Give a developer a role, and print its URL. Run again, it sets a new password."""
    member = _member(org, developer)
    with team.as_administrator(_administrator(url)) as database:
        role, password = team.add_member(database, member)
        their_url = _url(database, f"{role}:{password}")
        certificate = database.connection.info.get_parameters().get("sslrootcert", "system")
    if json:
        return say_json({**_names(member), "role": role, "url": their_url})
    say(f"Pass this to {member.developer_id} privately. The password is not shown again.\n")
    variables = {"TEAM_URL": their_url, "ORG_ID": member.org_id, "DEVELOPER_ID": member.developer_id}
    for name, value in variables.items():
        say(f"  export PRISM_{name}={shlex.quote(value)}")
    if certificate != "system":
        say(f"\nPass on {certificate} too. The URL's `sslrootcert` must name their copy of it.")
    return None


@command.command
def remove(developer: str, *, org: Org, url: Url = "", scores: bool = False, json: JsonFlag = False) -> None:
    """Take a developer's role away.

    Parameters
    ----------
    scores
        Also delete their scores, which otherwise stay in the org's figures.
    """
    member = _member(org, developer)
    with team.as_administrator(_administrator(url)) as database:
        if not team.remove_member(database, member, with_scores=scores):
            raise InputError(f"{member.org_id} has no developer {member.developer_id}. `prism team init` lists them.")
    if json:
        return say_json({**_names(member), "scores_deleted": scores})
    return say(f"Removed {member.developer_id}{' and their scores' if scores else ''} from {member.org_id}.")


@command.command
def push(*, history: bool = False, json: JsonFlag = False) -> None:
    """Send the scores that are waiting, as the daemon does by itself.

    Parameters
    ----------
    history
        Also send the sessions from before you joined.
    """
    paths = settle_paths()
    settings = load_settings(paths)
    with team.as_member(settings.team_url) as (_, member), connect(paths, settings) as database:
        if history:
            outbox.add_history(database)
        sent = sharing.send(database, settings)
    return say_json({"sent": sent}) if json else say(f"Sent {plural(sent, 'score')} to {member.org_id}.")


@command.default
@command.command
def status(*, json: JsonFlag = False) -> None:
    """Show who the team's database takes you for, and what it has of yours."""
    paths = load_paths()
    settings, waiting, unshared = load_settings(paths), 0, 0
    with team.as_member(settings.team_url) as (remote, member):
        sent = team.own_figures(remote, member, None).sessions
    if is_set_up(paths, settings):
        with connect(paths, settings) as database:
            waiting, unshared = outbox.size(database), outbox.unshared(database)
    if json:
        counts = {"sent": sent, "waiting": waiting, "unshared": unshared}
        return say_json({**_names(member), **counts, "shares_text": settings.team_share_text})
    text = "Notes and project names are sent too." if settings.team_share_text else "No text or path is sent."
    if unshared:
        text += f"\n`prism team push --history` sends the {plural(unshared, 'session')} from before you joined."
    return say(
        f"You are {member.developer_id} in {member.org_id}: {plural(sent, 'score')} sent, {waiting} waiting. {text}"
    )


def _administrator(url: str) -> str:
    if not (url := url or load_settings().team_url):
        raise InputError(
            "Give the URL of the team's Postgres, with a role that may create roles, in --url or PRISM_TEAM_URL."
        )
    return url


def _member(org: str, developer: str) -> Member:
    names = (org.strip(), developer.strip())
    if not all(0 < len(name) <= _LONGEST_NAME and name.isprintable() for name in names):
        raise InputError(f"An org and a developer each need a name of 1 to {_LONGEST_NAME} printable characters.")
    return Member(*names)


def _names(member: Member) -> dict[str, str]:
    return {"org_id": member.org_id, "developer_id": member.developer_id}


def _url(database: Database, login: str) -> str:
    """The administrator's server and database, and the same insistence on TLS."""
    info = database.connection.info
    host = f"[{info.host}]" if ":" in info.host and "/" not in info.host else quote(info.host, safe="")
    given = info.get_parameters()
    query = urlencode({name: given[name] for name in _PASSED_ON if given.get(name)}, safe="/", quote_via=quote)
    return f"postgresql://{login}@{host}:{info.port}/{quote(info.dbname, safe='')}?{query}".removesuffix("?")
