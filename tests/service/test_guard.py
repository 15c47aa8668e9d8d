"""Every request here goes to the test's own server; only its headers name others."""

import http.client

import pytest

from rhetora import InputError
from rhetora.service.app import Access, listen

HELLO = {"text": "Hello."}


def test_only_known_host_names_are_answered(serve):
    client, shared = serve(), serve(access=Access(hosts=["Lab.example"], any_address=True))
    for host, on_loopback, when_shared in [
        ("localhost:1", 200, 200),
        ("[::1]:1", 200, 200),
        ("lab.example:1", 421, 200),
        ("192.0.2.1", 421, 200),
        ("localhost.example", 421, 421),
        ("[", 421, 421),
    ]:
        statuses = [each.get("/", headers={"Host": host}).status_code for each in (client, shared)]
        assert statuses == [on_loopback, when_shared], host


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_pages_are_refused(serve, folder, headers):
    client = serve(folder)
    assert client.get("/open?file=road.txt", headers=headers).status_code == 403
    body = {"record": HELLO, "version": "unsaved"}
    assert client.post("/save?file=a.corrected.json", json=body, headers=headers).status_code == 403
    assert not (folder / "a.corrected.json").exists()


def test_a_named_origin_may_call_and_nobody_may_frame(serve):
    client = serve(access=Access(origins=[origin := "http://localhost:5173"]))
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    assert client.options("/api/segment", headers={"Origin": origin, **asking}).status_code == 200
    answer = client.post(
        "/api/segment", json=HELLO, headers={"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    )
    assert answer.status_code == 200 and answer.headers["access-control-allow-origin"] == origin
    assert (
        client.post("/api/segment", json=HELLO, headers={"Origin": "http://localhost:1"}).status_code == 403
    )
    assert client.get("/").headers["content-security-policy"] == "frame-ancestors 'none'"
    with pytest.raises(InputError, match="written like"):
        Access(origins=["*"])


def test_a_large_body_is_refused_before_it_is_sent(serve):
    connection = http.client.HTTPConnection("127.0.0.1", serve().base_url.port, timeout=60)
    connection.request("POST", "/api/parse", headers={"Content-Length": "50000001"})
    answer = connection.getresponse()
    assert answer.status == 413 and b"limit of 50 MB" in answer.read()
    connection.close()


@pytest.mark.parametrize("path", ["/api/parse", "/uploads?name=a.txt"])
def test_a_body_of_unstated_length_is_cut_off(serve, path):
    answer = serve(access=Access(max_megabytes=0.001)).post(path, content=(b" " * 400 for _ in range(5)))
    assert answer.status_code == 413


def test_a_taken_port_is_named():
    with (
        listen("127.0.0.1", 0) as taken,
        pytest.raises(InputError, match=r"cannot listen on 127\.0\.0\.1, port"),
    ):
        listen("127.0.0.1", taken.getsockname()[1])
