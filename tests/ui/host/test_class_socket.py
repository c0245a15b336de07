"""A real server, with phones and a presenter that speak its protocol."""

import csv
import io
import json
import os
import re
import stat
import time
import urllib.error
import urllib.request

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.phones import Phone, finish, serve_class
from linreg_ui.data.built_in import built_in
from linreg_ui.host.classroom.hall import MOST_AT_ONE_ADDRESS
from linreg_ui.host.classroom.keeping import SAME_CLASS, Keeper
from linreg_ui.host.classroom.record import Record
from linreg_ui.settings import View

LESSON = """
format = 1

[[beat]]
page = "descent"
view = "alpha=0.1&hide=answers&show=contour"
question = "=Which {way}?"
ask = "choice"
choices = ["+up", "down", "向前"]
correct = 2
answer = "Gravity wins."

[[beat]]
page = "cost"
view = "hide=answers&show=line"
question = "Fit it."
ask = "line"

[[beat]]
page = "hypothesis"
view = "hide=answers"
question = "How many?"
ask = "number"
correct = 987.654
answer = "Nearly a thousand."
"""


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "lesson.toml").write_text(LESSON, "utf-8")
    with serve_class(folder, options=["--lesson", str(folder / "lesson.toml")]) as started:
        yield started


def get(server, path, secret=""):
    request = urllib.request.Request(
        server.url + path, headers={"Cookie": f"linreg_visitor={secret}"}
    )
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return reply.status, reply.read().decode("utf-8-sig")
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read().decode()


def play(hall, address, part, count, story):
    """Run `story(presenter, *phones)` with the class at `address`, which has `part` in it."""

    async def run():
        presenter = await Phone.join(hall[0], secret=hall[1])
        await presenter.send(lead=address)
        phones = [await Phone.join(hall[0]) for _ in range(count)]
        for phone in phones:
            await phone.at(part)
        await presenter.until(lambda news: not news.get("count"))  # past the last test's news
        await story(presenter, *phones)
        for phone in (presenter, *phones):
            await phone.socket.close()

    finish(run())


def test_a_choice_from_the_first_answer_to_the_sheet(hall):
    async def story(presenter, first, second, silent):
        ballot = first.news["ballot"]
        for phone, choice in [(first, 1), (first, 2), (first, 2), (second, 1)]:
            assert await phone.answer([choice]) == ""
        tally = await presenter.until(lambda news: news.get("count") == 2)
        assert "chart" not in tally
        assert (first.news["mine"], first.news["result"]) == ([2], None)

        await presenter.send(lead="?beat=1&answer=1")
        verdicts = [(await p.at("answer=1"))["result"]["right"] for p in (first, second, silent)]
        assert verdicts == [True, False, None]
        chart = (await presenter.until(lambda news: "chart" in news))["chart"]
        assert chart == {"counts": [[1, 1, 0]], "truth": [1]}
        assert "closed" in await second.answer([2], ballot)

        await presenter.send(lead="?beat=1")  # going back does not open it again
        await second.until(lambda news: news["note"] == "closed")
        assert "closed" in await second.answer([2])
        assert second.news["mine"] == [1]

        chinese = await Phone.join(hall[0], first.name, locale="zh-CN")
        await presenter.send(lead="?beat=1&answer=1")
        assert "That is right" not in (await chinese.at("answer=1"))["result"]["text"]
        await chinese.socket.close()

    play(hall, "?beat=1", "beat=1", 3, story)
    rows = csv.DictReader(io.StringIO(get(hall[0], "lab/class/answers.csv", hall[1])[1]))
    rows = [row for row in rows if row["beat"] == "1"]
    assert {(row["choice"], row["right"]) for row in rows} == {("down", "1"), ("'+up", "0")}
    assert {row["question"] for row in rows} == {"'=Which {way}?"}
    assert len({row["student"] for row in rows}) == 2


def test_a_line_is_judged_against_least_squares(hall):
    X, y = built_in()["houses"].training(View()).rows()
    slope, intercept = np.polyfit(X[:, 0], y, 1)

    async def story(presenter, good, bad):
        await good.answer([intercept, slope])
        await bad.answer([0, 0])
        await presenter.send(lead="?beat=2&answer=1")
        assert (await good.at("answer=1"))["result"]["right"] is True
        result = (await bad.at("answer=1"))["result"]
        said = float(result["text"].split("J = ")[1].split(";")[0].replace(",", ""))
        assert result["right"] is False
        assert said == pytest.approx(np.mean(y**2) / 2, rel=1e-3)
        values = (await presenter.until(lambda news: "values" in news))["values"]
        assert (values["class0_x"], values["class0_y"]) == ([intercept, 0], [slope, 0])

    play(hall, "?beat=2", "beat=2", 2, story)


def test_no_request_gets_an_answer_before_the_reveal(hall):
    async def story(_presenter, phone):
        led = phone.news["address"]
        for asked in [led, f"{led}&answer=1", "?beat=3&answer=now", "?beat=4", "?beat=1&answer=1"]:
            scene = await phone.scene(asked)
            assert scene["address"] == led
            assert not re.search(r"987\.65|Nearly a|Gravity", json.dumps(scene))
        assert "hide=answers" in (await phone.scene("hypothesis?beat=3"))["address"]
        assert "How many" not in json.dumps(await phone.scene("lesson?at=3"))
        await phone.send(lead="?beat=3&answer=1")
        await phone.answer([5])
        assert (phone.news["address"], phone.news["result"]) == (led, None)

    play(hall, "?beat=3", "beat=3", 1, story)


def test_only_the_secret_leads_or_sees_results(hall):
    server, secret = hall
    assert get(server, "lab/class/answers.csv", "guess")[0] == 403
    assert get(server, "lead?key=%C3%A9")[0] == get(server, "lead")[0] == 403
    assert secret not in get(server, "class")[1]
    with pytest.raises(InvalidStatus):
        finish(Phone.join(server, secret="guess"))


def test_the_presenters_desk_and_own_table_are_not_followed(hall):
    async def story(presenter, phone):
        for private in ("lesson?at=1", "data", "?beat=1&answer=1&edit=1"):
            await presenter.send(lead=private)
        await presenter.send(lead="cost?data=own&x=salary")
        news = await phone.until(lambda news: news["address"] != "slope")
        assert (news["address"], news["note"]) == (None, "unshared")

    play(hall, "slope", "slope", 1, story)


def test_bad_and_flooding_answers_change_nothing_for_others(hall):
    async def story(presenter, honest, noisy, broken):
        await honest.answer([1, 0.1])
        for value in ([], [1], "1 2", [1, None], [True, 1], [1e300, 1], [float("nan"), 1], {}):
            assert "not an answer" in await noisy.answer(value)
        assert "closed" in await noisy.answer([1, 1], "another round")
        for i in range(500):
            await noisy.send(id="flood", ballot=noisy.news["ballot"], answer=[i, 1])
        await broken.socket.send("[" * 50_000)
        with pytest.raises(ConnectionClosed):
            await broken.until(lambda _news: False)

        assert await honest.answer([2, 0.2]) == ""
        await noisy.until(lambda news: news["mine"])
        await presenter.until(lambda news: news.get("count") == 2)
        await presenter.send(lead="cost?poll=line&answer=1")
        values = (await presenter.until(lambda news: "values" in news))["values"]
        assert (values["class0_count"], values["class0_x"][0]) == (2, 2)
        noisy.socket.transport.abort()

    play(hall, "cost?poll=line", "poll=line", 3, story)


def test_one_device_cannot_outvote_the_room(hall):
    async def story(presenter):
        refusals = []
        for via in ["192.0.2.7"] * (MOST_AT_ONE_ADDRESS + 3) + ["192.0.2.8"]:
            phone = await Phone.join(hall[0], via=via)
            await phone.at("poll=alpha")
            refusals.append(bool(await phone.answer([0.5])))
            await phone.socket.close()
        assert refusals == [False] * MOST_AT_ONE_ADDRESS + [True] * 3 + [False]
        tally = await presenter.until(lambda news: news.get("count") == MOST_AT_ONE_ADDRESS + 1)
        assert tally["crowded"]

    play(hall, "learning-rate?poll=alpha", "", 0, story)


def test_the_record_is_private_and_lasts_for_a_restart_only(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    keeper, record = Keeper(1), Record(address="?beat=2")
    keeper.save(record.plain())
    assert stat.S_IMODE(keeper.path.stat().st_mode) == 0o600
    assert Keeper(1).load() == record
    assert Keeper(2).load().secret != record.secret
    os.utime(keeper.path, (0, time.time() - SAME_CLASS - 1))
    assert keeper.load().secret != record.secret
    keeper.path.write_text('{"half": ')
    assert keeper.load().address is None
