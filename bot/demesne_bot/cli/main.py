"""The commands and their options. Each imports its work late, so that `--help` is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from demesne_bot.cli.encoding import print_what_fits

app = typer.Typer(
    help="A Discord bot that keeps the books for play-by-post domain games.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback that showed local variables could show the token.
    pretty_exceptions_enable=False,
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
ConfigFile = Annotated[
    Path | None, typer.Option(help="The settings file.", show_default="config.toml")
]
NewFile = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@app.callback()
def _before_any_command() -> None:
    print_what_fits()


@contextmanager
def _plain_refusals() -> Iterator[None]:
    from demesne_rules.engine.refusal import Refusal

    try:
        yield
    except Refusal as refusal:
        typer.echo(str(refusal), err=True)
        raise typer.Exit(1) from None


@app.command()
def run(config: ConfigFile = None) -> None:
    """Connect to Discord with DISCORD_TOKEN, and run until stopped."""
    from demesne_bot.cli.running import run_bot

    with _plain_refusals():
        run_bot(config)


@app.command()
def health(config: ConfigFile = None) -> None:
    """Exit with status 0 if the bot is running and connected to Discord, and otherwise 1."""
    from demesne_bot.cli.health import check_health

    with _plain_refusals():
        check_health(config)


@app.command()
def backup(output: NewFile = None, config: ConfigFile = None) -> None:
    """Make a checked copy of the database. The bot may be running."""
    from demesne_bot.cli.keeping import back_up

    with _plain_refusals():
        back_up(config, output)


@app.command()
def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup; leave out to list them.")] = None,
    config: ConfigFile = None,
) -> None:
    """Put a backup in the database's place, keeping what was there. Stop the bot first."""
    from demesne_bot.cli.keeping import restore_from

    with _plain_refusals():
        restore_from(config, file)


@app.command()
def export(
    campaign: Annotated[
        int | None, typer.Argument(help="Its number, if there are several.")
    ] = None,
    output: NewFile = None,
    config: ConfigFile = None,
) -> None:
    """Write one campaign to a file, however large. The bot may be running."""
    from demesne_bot.cli.keeping import export_to

    with _plain_refusals():
        export_to(config, campaign, output)


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="An exported campaign.")],
    server: Annotated[int, typer.Option(min=1, max=2**63 - 1, help="The Discord server's id.")],
    name: Annotated[str | None, typer.Option(help="Another name for the campaign.")] = None,
    config: ConfigFile = None,
) -> None:
    """Add an exported campaign, however large. Stop the bot first."""
    from demesne_bot.cli.keeping import import_from

    with _plain_refusals():
        import_from(config, file, server, name)


@app.command()
def campaigns(config: ConfigFile = None) -> None:
    """List the campaigns, and say whose servers have removed the bot. The bot may be running."""
    from demesne_bot.cli.erasing import list_campaigns

    with _plain_refusals():
        list_campaigns(config)


@app.command()
def delete(
    campaign: Annotated[int, typer.Argument(help="Its number, from `demesne campaigns`.")],
    yes: Yes = False,
    config: ConfigFile = None,
) -> None:
    """Delete one campaign from the database. Stop the bot first."""
    from demesne_bot.cli.erasing import delete_campaign

    with _plain_refusals():
        delete_campaign(config, campaign, ask=not yes)


@app.command()
def forget(
    # A smaller number is no user's, and could be an amount in somebody's books.
    user: Annotated[int, typer.Argument(min=10**15, max=2**63 - 1, help="Their Discord id.")],
    yes: Yes = False,
    config: ConfigFile = None,
) -> None:
    """Erase a user's id, names and words from every campaign. Stop the bot first."""
    from demesne_bot.cli.erasing import forget_user

    with _plain_refusals():
        forget_user(config, user, ask=not yes)


@app.command()
def demo(
    browser: Annotated[
        bool, typer.Option("--browser", help="Play a campaign yourself, in a web page.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(
            min=1, max=65535, help="The page's port. Implies --browser.", show_default="a free one"
        ),
    ] = None,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Only print the page's address. Implies --browser.")
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Print every message of the year, in every channel.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Another number rolls other dice.")] = 1,
) -> None:
    """Watch the real bot play a year on a simulated server, or play there. Needs no token."""
    if find_spec("simcord") is None:
        typer.echo('The demo needs its extra. In a clone, run: pip install ".[demo]"', err=True)
        raise typer.Exit(1)
    from demesne_bot.demo.browser import serve_a_campaign
    from demesne_bot.demo.year import show_a_year

    with _plain_refusals():
        if browser or port or no_open:
            serve_a_campaign(seed, port or 0, open_browser=not no_open)
        else:
            show_a_year(seed, full=full)


@app.command()
def simulate(
    scenario: Annotated[Path, typer.Argument(help="A scenario in TOML, or a campaign's workbook.")],
    months: Annotated[int, typer.Option(min=0, max=12_000, help="Game months a run.")] = 12,
    runs: Annotated[int, typer.Option(min=1, max=100_000, help="How many runs.")] = 1,
    seed: Annotated[int, typer.Option(help="The first run's seed; each run adds 1.")] = 1,
    house_rules: Annotated[
        Path | None, typer.Option(help="A file of house rules, in place of the scenario's.")
    ] = None,
    chart: Annotated[
        Path | None, typer.Option(help="Draw the spread of outcomes to this PNG file.")
    ] = None,
    history: Annotated[
        Path | None,
        typer.Option(help="Draw the first run's treasuries, people and land to this PNG file."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=60, help="Cores to use.", show_default="all")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the rules alone, approving every event and taking every default."""
    from demesne_bot.cli.simulating import print_simulation

    with _plain_refusals():
        print_simulation(
            scenario,
            months,
            range(seed, seed + runs),
            house_rules=house_rules,
            chart=chart,
            history=history,
            jobs=jobs,
            as_json=as_json,
        )


@app.command("map")
def map_(
    file: Annotated[
        Path, typer.Argument(help="CSV, XLSX, Text Mapper, Worldographer or a scenario.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Draw the map to this PNG file.")
    ] = None,
    centre: Annotated[
        str | None, typer.Option(help="Draw the part round this domain, region, place or hex.")
    ] = None,
    radius: Annotated[int | None, typer.Option(min=1, help="Hexes round the centre.")] = None,
    players: Annotated[
        bool, typer.Option("--players", help="Leave hidden hexes out of the picture and the JSON.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print every hex as JSON.")] = False,
) -> None:
    """Check a map, a scenario or a campaign's workbook, and print or draw what it holds."""
    from demesne_bot.cli.mapping import print_map

    with _plain_refusals():
        print_map(file, output, as_json=as_json, centre=centre, radius=radius, players=players)


@app.command()
def template(
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")] = Path(
        "campaign.xlsx"
    ),
) -> None:
    """Write a workbook in which to describe a running campaign."""
    from demesne_bot.cli.files import save_template

    with _plain_refusals():
        save_template(output)


@app.command()
def commands(as_json: AsJson = False) -> None:
    """List the slash commands that are synced to Discord."""
    from demesne_bot.cli.listing import print_commands

    print_commands(as_json)
