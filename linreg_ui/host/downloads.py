"""Downloads are plain links. The query holds the view, so a file is made only when asked for."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from linreg_core.messages import DataError, Message
from linreg_ui.data.catalogue import find_table
from linreg_ui.data.store import COOKIE
from linreg_ui.downloads.offline import offline_page
from linreg_ui.downloads.recipe import Recipe
from linreg_ui.downloads.scripts import numpy_script, octave_script
from linreg_ui.downloads.sheets import run_csv, table_csv
from linreg_ui.i18n import _, speak
from linreg_ui.stage import Scene
from linreg_ui.settings import read_query
from linreg_ui.topics import TOPICS, Topic

FOLDER = "lab/download"
VIEW, TABLE = "linreg-lab.html", "table.csv"
FROM_RECIPE = {
    "run.csv": (Message("The run: step, θ and J (CSV)"), run_csv),
    "descent.py": (Message("A NumPy script for this run"), numpy_script),
    "descent.m": (Message("An Octave script for this run"), octave_script),
}


def offers(topic: Topic, scene: Scene) -> list[tuple[str, str]]:
    """Address and label of each download. The stage adds the view to the query."""
    labels = {
        VIEW: _("Download this view (one HTML file, works offline)"),
        TABLE: _("The table (CSV)"),
    }
    if scene.recipe:
        labels |= {name: _(label) for name, (label, _make) in FROM_RECIPE.items()}
    return [
        (f"{FOLDER}/{name}?page={topic.path}", label)
        for name, label in labels.items()
        if scene.panels
    ]


def _content(name: str, request: Request) -> bytes | None:
    query = request.query_params
    view = read_query({key: query.getlist(key) for key in query})[0]
    speak(view.lang)
    if not (topic := TOPICS.get(query.get("page", ""))):
        return None
    table = find_table(request.cookies.get(COOKIE, ""), view, topic)
    if name == TABLE:
        return table_csv(table.frame)
    if name == VIEW:
        return offline_page(topic, view, table)
    recipe = topic.scene(view, table).recipe
    return (
        FROM_RECIPE[name][1](recipe) if name in FROM_RECIPE and isinstance(recipe, Recipe) else None
    )


def download(request: Request) -> Response:
    name = request.path_params["name"]
    try:
        content = _content(name, request)
    except DataError as error:
        return PlainTextResponse(_(error.message), 404)
    if content is None:
        return PlainTextResponse(_("This view has no such download."), 404)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
        "Content-Encoding": "identity",  # Streamlit would take four times as long to compress it
    }
    return Response(content, headers=headers, media_type="application/octet-stream")
