from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.server import running_server

API = "/api/cards/old-maid"


def test_two_processes_share_rooms_and_a_restart_keeps_them(tmp_path):
    with httpx.Client(trust_env=False) as first, httpx.Client(trust_env=False) as second:
        with running_server(tmp_path) as one, running_server(tmp_path) as other, ThreadPoolExecutor() as threads:
            first.post(f"{one.url}{API}/create", json={"room": "r", "name": "A", "players": 2})
            view = second.post(f"{other.url}{API}/join", json={"room": "r", "name": "B"}).json()
            while view["phase"] != "over":
                player = (first, second)[view["turn"]]
                move = {"room": "r", "action": view["phase"], "version": view["version"], "position": 1}
                racing = [threads.submit(player.post, f"{each.url}{API}/move", json=move) for each in (one, other)]
                assert sorted(each.result().status_code for each in racing) == [200, 200]
                view = second.get(f"{one.url}{API}?room=r").json()
                assert view["version"] == move["version"] + 1
            dealt = second.post(f"{one.url}{API}/move", json={"room": "r", "action": "rematch"}).json()
        with running_server(tmp_path) as restarted:
            assert second.get(f"{restarted.url}{API}?room=r").json() == dealt
