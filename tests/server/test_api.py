"""The JSON API of a real server on loopback: its answers, its guards and its limits."""

import encodings
import gzip
import json
import pkgutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from conftest import eventually, needs_module, running

import reprieve
from reprieve.service import quotas
from reprieve.service.types import plain

PUZZLE = Path(__file__).parents[1] / "formats/puzzle-1.txt"


class Api:
    def __init__(self, url):
        self.host = urlsplit(url).netloc

    @contextmanager
    def open(self, path, body=None, **headers):
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        with closing(HTTPConnection(self.host, timeout=120)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            with connection.getresponse() as response:
                yield response

    def __call__(self, path, body=None, status=200, **headers):
        with self.open(path, body, **headers) as response:
            answer = json.load(response)
            assert response.status == status, answer
        return answer if status == 200 else answer["error"]

    def solve(self, **asked):
        with self.open("/api/strategies", asked) as response:
            return [event for line in response if "progress" not in (event := json.loads(line))]


@pytest.fixture
def api(server):
    return Api(server)


def long_search(api, path):
    """What to ask of /api/strategies for a search that would take all of its time."""
    return {"list": api("/api/lists", path.read_bytes())["id"], "lives": 8, "time_limit": 300}


def test_it_listens_on_loopback(server):
    assert server.startswith("http://127.0.0.1:")


def test_a_hint_is_the_librarys(api):
    found, expected = (
        api("/api/hint", {"board": "___A__", "missed": "e"}),
        reprieve.hint("___a__", "e"),
    )
    assert (found["hint"]["letter"], found["hint"]["chance"]) == (expected.letter, expected.chance)
    values = api("/api/letters", {"board": "_a_e", "missed": "st"})["letters"]
    openings = reprieve.openings(board="_a_e", missed="st")
    weight = reprieve.hint("_a_e", "st").weight
    assert {v["letter"]: v["chance"] for v in values} == {
        o.letter: 1 - o.cost / weight for o in openings
    }


def test_finished_boards(api):
    assert api("/api/hint", {"board": "co-op"})["result"] == "won"
    assert api("/api/hint", {"board": "c__", "missed": "xy", "lives": 2})["result"] == "lost"


def test_think_of_a_word(api):
    asked = {"list": api("/api/lists", b"cat")["id"], "shape": "3", "listed": True}
    assert api("/api/think", asked)["turn"]["hint"]["letter"] == "a"
    slip = api("/api/think", asked | {"answers": [{"letter": "a"}]})
    assert (slip["doubtful"], slip["turn"]["doubts"]) == (
        True,
        [{"letter": "a", "words": ["cat"], "hidden": 0}],
    )
    answers = [{"letter": letter, "places": [place]} for place, letter in enumerate("cat", 1)]
    done = api("/api/think", asked | {"answers": answers})
    assert (done["doubtful"], done["turn"]["board"], done["turn"]["result"]) == (
        False,
        "cat",
        "won",
    )
    assert "answered already" in api("/api/think", asked | {"answers": answers * 2}, 400)


def test_advice_is_the_librarys(api, advising):
    asked = {"board": "_e_i_o", "missed": "a", "clue": "countries"}
    assert api("/api/advise", asked) == asdict(reprieve.advise(**asked))
    assert api("/api/advise", asked | {"clue": "zxqv"})["clue_understood"] is False
    own = api("/api/advise", {"board": "___", "list": api("/api/lists", b"qzx")["id"]})
    assert own["likeliest"][0]["word"] == "qzx"
    assert "language" in api("/api/advise", asked | {"language": "xx"}, 400)


def test_a_branch_is_read_in_the_spelling_of_its_list(api):
    listed = api("/api/lists?language=tr", "ıs\nıt".encode())["id"]
    path = f"/api/strategies/{api.solve(list=listed)[-1]['done']['id']}"
    assert api(f"{path}/branch?board=I_")[0]["words"] == ["ıs", "ıt"]


def test_the_secret_stays_on_the_server_until_the_end(api):
    listed = api("/api/lists", b"zyxwv")["id"]
    game = api("/api/games", {"list": listed, "lives": 2})
    path = f"/api/games/{game['id']}"
    assert "once it is over" in api(f"{path}/review", status=400)
    for letter, lives in [("z", 2), ("a", 1), ("a", 1)]:
        game = api(f"{path}/guesses", {"letter": letter})
        assert (game["board"], game["lives_left"], game["word"]) == ("z____", lives, None)
    assert api(f"{path}/guesses", {"letter": "b"})["word"] == "zyxwv"
    assert [guess["hit"] for guess in api(f"{path}/review")["guesses"]] == [True, False, False]
    assert "the game is over" in api(f"{path}/guesses", {"letter": "y"}, 400)


def test_given_letters_and_wrong_words(api):
    rules = {"list": api("/api/lists", b"cat\ncot\ncut\ncit")["id"], "given": "A, e"}
    turn = api("/api/hint", rules | {"board": "c_t", "tried": ["COT"]})
    assert (turn["missed"], turn["lives_left"]) == ("", 5)
    assert turn["hint"]["likeliest"] == ["cit", "cut"]
    assert api("/api/think", rules | {"shape": "3", "listed": True})["turn"]["given"] == "a"
    result, done = api.solve(**rules, objective="worst-case")
    top, *_ = api(f"/api/strategies/{done['done']['id']}/branch?board=___")
    assert (result["result"]["score"], top["score"], top["missed"]) == (2, 2, "")


def test_a_game_in_a_category_with_whole_words(api):
    data = b"word,clue,category\notter,=swims,hunters\nhare,runs,prey\n"
    rules = {"list": api("/api/lists", data)["id"], "category": "hunters", "given": "tz"}
    game = api("/api/games", rules)
    assert (game["board"], game["clue"], game["category"]) == ("_tt__", "=swims", "hunters")
    path = f"/api/games/{game['id']}"
    assert "whole word of 5" in api(f"{path}/words", {"word": "hare"}, 400)
    wrong = api(f"{path}/words", {"word": "Utter"})
    assert (wrong["tried"], wrong["lives_left"], wrong) == (["utter"], 5, api(path))
    assert api(f"{path}/words", {"word": "otter"})["won"]
    assert [guess["letter"] for guess in api(f"{path}/review")["guesses"]] == ["utter", "otter"]


def test_a_puzzle_holds_its_whole_game(api):
    asked = {"word": "Bär", "clue": "brummt", "language": "de", "lives": 3, "given": "r"}
    sealed = api("/api/puzzles", asked)
    assert sealed != api("/api/puzzles", asked)
    for puzzle in (sealed["puzzle"], PUZZLE.read_text().strip()):
        game = api("/api/games", {"puzzle": puzzle})
        assert (game["board"], game["clue"], game["lives"]) == ("__r", "brummt", 3)
        assert set(game["keys"]) >= set("abcäöü")
        assert api(f"/api/games/{game['id']}/words", {"word": "BÄR"})["word"] == "bär"
        for size in range(len(puzzle)):
            assert "damaged" in api("/api/games", {"puzzle": puzzle[:size]}, 400)


def test_a_solved_list_downloads_as_a_valid_file(api, tmp_path):
    listed = api("/api/lists", b"abc abd aef egh a-b".replace(b" ", b"\n"))["id"]
    result, done = api.solve(list=listed, lives=1)
    assert (result["result"]["score"], result["result"]["greedy"]) == (0.6, 0.4)
    assert [hard["word"] for hard in done["done"]["hardest"] if hard["lost"]] == ["abd", "abc"]
    path = f"/api/strategies/{done['done']['id']}"
    assert [node["letter"] for node in api(f"{path}/branch?board=___")] == ["e", None, "g", "a"]
    (tmp_path / "strategy.json").write_text(json.dumps(api(path)))
    assert reprieve.verify(tmp_path / "strategy.json", optimal=True)


def test_openapi_documents_every_route(api):
    paths = api("/openapi.json")["paths"]
    assert len(paths) == 23
    assert all(route["description"] for methods in paths.values() for route in methods.values())


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "localhost@example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(api, headers):
    assert api("/api/hint", {"board": "c_t"}, 403, **headers)


def test_no_request_names_a_file(api, word_file):
    assert api("/api/setup", Origin=f"http://{api.host}")["list"]["name"] == "english"
    assert "is gone" in api("/api/hint", {"board": "c_t", "list": str(word_file("cat"))}, 404)
    for path in ("/../app.py", "/%2e%2e/app.py", "/page/main.js"):
        assert api(path, status=404)
    assert api("/api/lists?name=" + str(word_file("cat")), b"dog\nemu")["words"] == 2


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/hint", {"board": "c~t"}, 400, "the board has '~'"),
        ("/api/hint", {"board": "c\ud800"}, 400, "board"),
        ("/api/hint", {"board": "c_t", "missed": "c"}, 400, "both revealed and missed"),
        ("/api/hint", {"board": "c_t", "lives": 0}, 400, "lives"),
        ("/api/hint", {"board": "_" * 20_000}, 413, "16 KiB"),
        ("/api/hint", b"{", 400, "body: "),
        ("/api/games", {"length": 60}, 400, "no words of length 60"),
        ("/api/games", {"category": "birds"}, 400, "no categories"),
        ("/api/games", {"given": "a1"}, 400, "not a letter"),
        ("/api/games", {"puzzle": "1é"}, 400, "damaged"),
        ("/api/puzzles", {"word": "ёж"}, 400, "give its `language`"),
        ("/api/puzzles", {"word": "123"}, 400, "written in letters"),
        ("/api/puzzles", {"word": "at", "given": "at"}, 400, "no blank"),
        ("/api/strategies", {"time_limit": 301}, 400, "time_limit"),
        ("/api/lists", b"\x7fELF\0\1\0\0", 400, "binary"),
        ("/api/lists", b"", 400, "no words"),
        ("/api/lists?language=xx", b"cat", 400, "language"),
        ("/api/lists", b"a\n" * (quotas.UPLOAD_BYTES // 2 + 1), 413, "8 MiB"),
        ("/api/lists", gzip.compress(b"a\n" * quotas.UPLOAD_BYTES, mtime=0), 413, "8 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(api, path, body, status, cause):
    assert cause in api(path, body, status)


def test_a_multipart_upload_is_refused(api):
    form = b'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\ncat\r\ndog\r\n--b--\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=b"}
    assert "the file itself" in api("/api/lists", form, 415, **kind)


def test_an_aborted_upload_logs_nothing():
    needs_module("fastapi")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running("reprieve", "serve", "--port", 0, **pipes) as process:
        address = urlsplit(process.stdout.readline().strip())
        for path in ("/api/lists", "/api/hint"):
            with socket.create_connection((address.hostname, address.port)) as client:
                head = "Host: localhost\r\nContent-Length: 99\r\nExpect: 100-continue"
                client.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
                assert b" 100 " in client.recv(99)  # The route has begun to read.
                client.sendall(b"cat\n")
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].splitlines()[1:] == ["reprieve: interrupted"]


def test_no_encoding_fails_the_server(api):
    for module in pkgutil.iter_modules(encodings.__path__):
        with api.open(f"/api/lists?encoding={module.name}", b"cat\n\\ud800\n+2AA-\n") as answer:
            assert answer.status in (200, 400), module.name


def test_refusals_have_the_media_type_that_openapi_states(api):
    for path, methods in api("/openapi.json")["paths"].items():
        for method, route in methods.items():
            (stated,) = route["responses"]["4XX"]["content"]
            with api.open(path.format(name="gone"), b"" if method == "post" else None) as answer:
                assert answer.headers["Content-Type"] == stated, path
                assert answer.status // 100 == 4 or path == "/api/setup"


def test_a_list_is_described_as_the_command_line_reports_it(api, cli, tmp_path):
    (path := tmp_path / "words.csv").write_bytes("word,n\nCafé,3\n\nthé,1\n~~,2\n".encode("utf-16"))
    report = cli.json("words", "--words", path, "--weighted", "--language", "fr")
    found = api("/api/lists?name=words.csv&weighted=true&language=fr", path.read_bytes())
    del report["provenance"]
    assert report.pop("lengths") == found["sizes"]
    assert report == {name: found[name] for name in report}
    assert {one["word"] for one in found["sample"]} == {"cafe", "the"}
    assert found["keys"] == "abcdefghijklmnopqrstuvwxyz"


@pytest.mark.parametrize("objective", ["wins", "misses", "worst-case"])
def test_a_branch_scores_what_was_solved(api, objective):
    listed = api("/api/lists?weighted=true", b"bat,97\ncat,1\nhat,1\nmat,1")["id"]
    result, done = api.solve(list=listed, objective=objective, lives=1)
    top, *_ = api(f"/api/strategies/{done['done']['id']}/branch?board=___")
    expected = {"wins": 0.97, "misses": 0.06, "worst-case": 3}[objective]
    assert top["score"] == result["result"]["score"] == pytest.approx(expected)


def test_candidates_come_likeliest_first(api):
    assert api("/api/hint", {"board": "_ouse"})["hint"]["likeliest"][:2] == ["house", "mouse"]
    parts = api("/api/hint", {"board": "_ouse _ouse"})["hint"]["parts"]
    assert [part["likeliest"][0] for part in parts] == ["house", "house"]


def test_only_the_last_lists_are_kept(api):
    files = [b"a" * size for size in range(1, quotas.STORED_LISTS + 2)]
    first, *rest = (api("/api/lists", file)["id"] for file in files)
    assert "the last 8 are kept" in api(f"/api/lists/{first}", status=404)
    assert api(f"/api/lists/{rest[0]}")["words"] == 1
    assert api("/api/lists", files[0])["id"] == first
    assert api("/api/lists?language=de", files[0])["id"] != first


def test_long_searches_are_limited_block_no_hint_and_stop_when_left(api, hard_path):
    long = long_search(api, hard_path)
    with ExitStack() as stack:
        for _ in range(quotas.SOLVES[0]):
            lines = stack.enter_context(api.open("/api/strategies", long))
            next(line for line in lines if json.loads(line).get("progress", {}).get("length") == 8)
        assert "2 long searches at a time" in api("/api/strategies", long, 429)
        with ThreadPoolExecutor(20) as clients:
            hints = clients.map(lambda _: api("/api/hint", {"board": "c__e"}), range(40))
            assert {found["hint"]["method"] for found in hints} == {"exact"}

    def has_room_for_two():
        with api.open("/api/strategies", long) as one, api.open("/api/strategies", long) as two:
            return one.status == two.status == 200

    eventually(has_room_for_two, 20)  # Left alone, they would run for minutes.


def test_ctrl_c_during_a_search_is_quiet(hard_path):
    needs_module("fastapi")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running("reprieve", "serve", "--port", 0, **pipes) as process:
        api = Api(process.stdout.readline().strip())
        with api.open("/api/strategies", long_search(api, hard_path)) as lines:
            next(lines)
            process.send_signal(signal.SIGINT)
            assert json.loads(list(lines)[-1]) == {"error": "the server is stopping"}
        assert process.communicate(timeout=60)[1].splitlines()[1:] == ["reprieve: interrupted"]
    assert process.returncode == 130


def test_a_port_in_use(api, cli):
    assert "cannot listen" in cli.refusal("serve", "--port", api.host.partition(":")[2])


@pytest.mark.parametrize(
    ("module", "args", "extra"),
    [("uvicorn", ["serve"], "web"), ("distributed", ["sweep", "--output", "x"], "cluster")],
)
def test_a_missing_extra_is_named(module, args, extra, tmp_path):
    needs_module(module)
    program = f"import sys; sys.modules['{module}'] = None; import reprieve.__main__"
    done = subprocess.run(
        [sys.executable, "-c", program, *args], capture_output=True, text=True, cwd=tmp_path
    )
    assert (done.returncode, f".[{extra}]" in done.stderr) == (2, True)


def test_offensive_words_are_hidden_from_the_tree(api):
    listed = api("/api/lists", b"duck\nfuck\nluck\nshit")
    assert (listed["offensive"], len(listed["sample"])) == (["fuck", "shit"], 2)
    done = api.solve(list=listed["id"], lives=1)[-1]["done"]
    assert ({one["word"] for one in done["hardest"]}, done["hidden"]) == ({"duck", "luck"}, 2)
    waiting, seen = [{"board": "____", "missed": ""}], []
    while waiting:
        position = "board={board}&missed={missed}".format(**waiting.pop())
        top, *below = api(f"/api/strategies/{done['id']}/branch?{position}")
        waiting, seen = waiting + below, [*seen, top]
    assert (seen[0]["candidates"], seen[0]["hidden"]) == (4, 2)
    assert all(node["words"] for node in seen)
    assert {node["completed"] for node in seen} - {None} <= {"duck", "luck"}


def test_the_servers_own_list_takes_options(api):
    listed = api("/api/lists?base=default&exclude=offensive", b"")
    assert listed["words"] == len(reprieve.load_words(exclude="offensive")) < 111_567
    assert api("/api/hint", {"board": "fu_k", "list": listed["id"]})["hint"]["candidates"] == 1


WAITS_TO_PREPARE = """
import sys, time, pathlib
from reprieve.guessers.advisor import sources
from reprieve.cli import main

def counted(language):
    pathlib.Path(sys.argv[1], "started").touch()
    while not pathlib.Path(sys.argv[1], "go").exists():
        time.sleep(0.01)
    return {"gatto": 1e-4, "lontra": 1e-6}, {}

sources.counted_words, sources.translations_of = counted, lambda _: {}
sources.senses_of = lambda *_: [sources.Sense("it", "thing", "1", "", "cat", "a pet", ["gatto"])]
main(["serve", "--port", "0"])
"""


def test_requests_that_wait_for_a_language_hold_up_no_others(tmp_path):
    needs_module("fastapi")
    (tmp_path / "held.py").write_text(WAITS_TO_PREPARE)
    asked, count = {"board": "_atto", "language": "it"}, 2 * quotas.HINTS[0]
    with (
        running("held", tmp_path, cwd=tmp_path, stdout=subprocess.PIPE) as server,
        ExitStack() as stack,
    ):
        api = Api(server.stdout.readline().strip())
        waiting = [
            stack.enter_context(closing(HTTPConnection(api.host, timeout=60))) for _ in range(count)
        ]
        for one in waiting:
            one.request(
                "POST", "/api/advise", json.dumps(asked), {"Content-Type": "application/json"}
            )
        eventually((tmp_path / "started").exists)
        for _ in range(count):
            assert api("/api/hint", {"board": "___a__", "missed": "e"})["hint"]["letter"] == "s"
        (tmp_path / "go").touch()
        assert {json.load(one.getresponse())["letter"] for one in waiting} == {"g"}


def test_every_front_end_gives_the_same_fields_and_words(api, cli):
    hint = plain(reprieve.hint("___a__", "e"))
    assert api("/api/hint", {"board": "___a__", "missed": "e"})["hint"] == hint
    printed = cli.json("hint", "___a__", "--missed", "e")
    del printed["provenance"]
    assert printed | {"parts": [], "probabilities": {}} == hint
    assert set(api("/openapi.json")["components"]["schemas"]["Hint"]["properties"]) == set(hint)


@pytest.mark.parametrize(
    ("path", "body", "name"),
    [
        ("/api/puzzles", {"word": "кот"}, "language"),
        ("/api/think", {"shape": "3", "listed": True, "clue": "a pet"}, "listed"),
        ("/api/hint", {"board": "___", "tried": ["x"]}, "missed"),
        ("/api/lists?layout=none", b"cat", "layout"),
    ],
)
def test_an_error_names_a_field_and_no_flag(api, path, body, name):
    error = api(path, body, 400)
    assert f"`{name}`" in error
    assert "--" not in error


def test_a_saved_game_of_version_1_goes_on_and_hides_its_word(api):
    saved = PUZZLE.with_name("game-1.txt").read_text().strip()
    game = api("/api/games", {"saved": saved})
    assert (game["board"], game["missed"], game["hints"], game["lives_left"]) == (
        "l_m__",
        "z",
        1,
        4,
    )
    assert "lemon" not in json.dumps(game)
    assert api(f"/api/games/{game['id']}/words", {"word": "lemon"})["won"]
    assert "damaged" in api("/api/games", {"saved": saved[:-9]}, 400)


@pytest.mark.parametrize("setter", ["fair", "cheating", "friend"])
def test_a_game_with_hints_is_resumed_and_reviewed(api, setter):
    asked = {"list": api("/api/lists", b"cart\ncard\ndart\nwarp")["id"], "lives": 3}
    friends = {"puzzle": api("/api/puzzles", asked | {"word": "zorb"})["puzzle"]}
    game = api("/api/games", asked | (friends if setter == "friend" else {"setter": setter}))
    for lives in (2, 1):
        game = api(f"/api/games/{game['id']}/hints", {})
        assert (game["lives_left"], game["board"].count("_"), game["tried"]) == (
            lives,
            lives + 1,
            [],
        )
    path = f"/api/games/{api('/api/games', {'saved': game['saved']})['id']}"
    assert "only one is left" in api(f"{path}/hints", {}, 400)
    assert api(f"{path}/guesses", {"letter": "r"})["board"] == game["board"][:2] + "r_"
    assert api(f"{path}/guesses", {"letter": "q"})["over"]
    review = api(f"{path}/review")
    assert ([one["letter"] for one in review["guesses"]], review["result"]) == (["r", "q"], "lost")
