"""`kg embed` and `kg export vectors`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from kg.cli.app import export, json_option, main, source_option
from kg.cli.output import echo, echo_json
from kg.embed.options import DESCRIPTIONS, KINDS, MAX_DIM, METHODS, Options
from kg.errors import KGError

_COUNT, _AMOUNT = click.IntRange(0), click.FloatRange(0)


def _setting(name: str, kind: Any, text: str, **more: Any) -> Any:
    """An option whose default is that of `Options`."""
    default = getattr(Options, name.replace("-", "_"))
    shown = bool(default) or name == "seed"
    default = default if shown else None
    return click.option(
        f"--{name}", type=kind, default=default, show_default=shown, help=text, **more
    )


@main.command()
@_setting("method", click.Choice(METHODS), "fusion, or one of the paper's.")
@_setting("dim", click.IntRange(1, MAX_DIM), "Dimensions: 384 for fusion, else 100.", metavar="N")
@_setting("epochs", _COUNT, "Passes: 1 for fusion, 5 for word2vec, else 200.", metavar="N")
@_setting("seed", _COUNT, "Of the random numbers.", metavar="N")
@_setting("start", str, "pretrained, random, corpus, or a file of word vectors.", metavar="FROM")
@_setting("beta", _AMOUNT, "Weight of the graph loss beside the text loss.", metavar="X")
@_setting("text-margin", _AMOUNT, "Margin of the text loss.", metavar="X")
@_setting("graph-margin", _AMOUNT, "Margin of the graph loss.", metavar="X")
@_setting("rate", _AMOUNT, "Learning rate.", metavar="X")
@_setting("samples", click.IntRange(1), "Words drawn from a description each pass.", metavar="N")
@_setting("descriptions", click.Choice(DESCRIPTIONS), "pages: whole pages, where loaded.")
@_setting("min-count", click.IntRange(1), "Skip-gram leaves out rarer words.", metavar="N")
@source_option
@_setting("under", str, "Train only on what is under this class.", metavar="CLASS")
@_setting("threads", click.IntRange(1, 1024), "With 1, the paper's methods repeat.", metavar="N")
@_setting("link", _COUNT, "Store each node's K nearest as RELATED edges.", metavar="K")
@click.option("--update", is_flag=True, help="Only give new nodes a vector.")
@click.option("--wait/--no-wait", default=True, help="Whether to wait for the vector indexes.")
@click.option("--save/--no-save", default=True, help="Whether to replace the graph's vectors.")
@click.option("--out", type=click.Path(dir_okay=False), help="Write the vectors to this file.")
@json_option
@click.pass_context
def embed(
    context: click.Context,
    /,
    update: bool,
    wait: bool,
    save: bool,
    out: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Learn a vector for each term and entity, and store it in the graph.

    Example: kg embed --method jtgr --under animal --no-save --out animals.txt
    """
    given = {
        k: v
        for k, v in settings.items()
        if context.get_parameter_source(k) != ParameterSource.DEFAULT
    }
    if update and (given.keys() - {"link"} or not save):
        raise click.UsageError("--update keeps the model's own settings, and takes only --link.")
    if not save and (not out or given.get("link")):
        raise click.UsageError("--no-save needs --out FILE, and cannot --link.")
    if out and (out == "-" or not Path(out).parent.is_dir()):
        raise click.UsageError(f"--out needs a file in a folder that exists, not {out}.")
    try:
        options = Options(**given)
    except KGError as error:
        raise click.UsageError(str(error)) from error

    import kg
    from kg import embed
    from kg.export.vectors import write_vectors

    with kg.connect() as graph:
        if not save:
            learnt = embed.learn(graph, options)
            options, count = learnt.options, write_vectors(learnt, out or "")
        else:
            if update:
                count = embed.update(graph, link=given.get("link"), wait=wait)
            else:
                count = embed.train(graph, options, wait=wait).nodes
            options = model.options if (model := embed.model(graph)) else options
            if out:
                write_vectors(graph, out)
    if as_json:
        echo_json({"method": options.method, "dim": options.dim, "nodes": count})
    else:
        noun = ("new " if update else "") + ("node" if count == 1 else "nodes")
        echo(f"Embedded {count:,} {noun} in {options.dim} dimensions ({options.method}).")


@export.command()
@click.argument("out", type=click.Path(dir_okay=False, allow_dash=True))
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "binary", "tensorboard"]),
    help="Otherwise .bin is binary, .tsv is tensorboard, and the rest is text.",
)
@click.option("--kind", type=click.Choice(KINDS), default="any", help="Only nodes of this kind.")
def vectors(out: str, form: str | None, kind: str) -> None:
    """Write the vectors in word2vec's format, for gensim, or for the TensorBoard projector.

    Example: kg export vectors words.bin --kind term
    """
    import kg
    from kg import progress
    from kg.export.vectors import write_vectors

    with kg.connect() as graph:
        count = write_vectors(graph, out, form, kind)
    progress.notice(f"Wrote {count:,} vectors.")
