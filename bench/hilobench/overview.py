"""The report's first screen, for a reader who does not know hilo."""
import textwrap
from collections.abc import Iterator, Sequence
from statistics import median

from . import noise
from .suite import Grid, Headline, Results, Suite
from .text import WIDTH, number, table

PURPOSE = ("hilo finds the cheapest way to guess a hidden number, by filling a table with one cell "
           "for each range of candidates. These are its speeds here with {}. Higher is "
           "better, and they can be set beside those of any other machine.")
SHARES = ("Judge the machine by the speeds: docs/performance.md has those of one to compare with. "
          "A share judges hilo, and is well below 100% on any machine.")
BUSY_SHARE = 0.1  # of the processors


def paragraphs(suites: Sequence[Suite], results: Results) -> Iterator[str]:
    for suite in suites:
        headlines = [headline for headline in suite.headlines if headline.case in results]
        if not headlines:
            continue
        threads = headlines[0].case.threads
        yield textwrap.fill(PURPOSE.format(f"{threads} thread{'s' * (threads != 1)}"), WIDTH)
        yield table(["figure", "speed", "unit", "this machine's limit", "share of it"],
                    [_headline_row(headline, results) for headline in headlines])
        yield "\n".join(textwrap.fill(f"{headline.name:<11} {headline.meaning}", WIDTH,
                                      subsequent_indent=" " * 12) for headline in headlines)
        yield textwrap.fill(SHARES, WIDTH)
        yield from (grid_text(grid, results) for grid in suite.grids)


def _headline_row(headline: Headline, results: Results) -> list[str]:
    speed = median(headline.samples(results))
    row = [headline.name, number(speed), headline.unit]
    if not headline.limit or not headline.limit.known(results):
        return [*row, "-", "-"]
    limit = headline.limit.value(results)
    return [*row, number(limit), f"{speed / limit:.0%}"]


def grid_text(grid: Grid, results: Results) -> str:
    title = textwrap.fill(grid.title, WIDTH)
    if not grid.rows:
        return title
    rows = [[name, *(number(figure.value(results)) if figure.known(results) else "-"
                     for figure in row.values())] for name, row in grid.rows.items()]
    return f"{title}:\n\n{table([grid.corner, *next(iter(grid.rows.values()))], rows)}"


def warnings(suites: Sequence[Suite], results: Results, others: float, cpus: int) -> Iterator[str]:
    if others > BUSY_SHARE * cpus:
        yield (f"The machine was busy: other work took {others:.1f} of its {cpus} processors, so "
               "these speeds are too low.")
    scatters = [noise.scatter([run.seconds for run in runs]) for runs in results.values()]
    scatters += [noise.scatter(headline.samples(results))
                 for suite in suites for headline in suite.headlines]
    widest = max((scatter for scatter in scatters if scatter), default=0.0)
    if widest > noise.WIDE:
        yield (f"Repeated runs of one case differed by up to {widest:.0%}; run this again when the "
               "machine is idle.")
