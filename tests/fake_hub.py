"""A Hub on the loopback interface, for the real huggingface_hub client to talk to."""

import base64
import hashlib
import json
import re
import shutil
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class FakeHub:
    def __init__(self):
        self.home = tempfile.TemporaryDirectory()
        self.reset()
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.hub = self
        self.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def reset(self):
        self.repos, self.private, self.gated, self.created = {}, set(), set(), []
        self.requests = []  # (method, path, Authorization)
        self.fault = None
        shutil.rmtree(Path(self.home.name) / "assets", ignore_errors=True)

    def add(self, repo, folder, **replaced):
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        self.repos[repo] = files | replaced

    def commit(self, repo):
        return hashlib.sha1(b"".join(self.repos[repo].values())).hexdigest()

    def downloads(self):
        return [path for method, path, _ in self.requests if method == "GET" and "resolve" in path]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, body, status=200, headers=()):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        weights, fault = self.path.endswith("safetensors"), self.server.hub.fault
        if self.command == "HEAD":
            return
        self.wfile.write(body[: len(body) // 2])
        if weights and fault in ("stalls", "slow"):
            time.sleep(1.5)
        if not (weights and fault in ("cut", "stalls")):
            self.wfile.write(body[len(body) // 2 :])

    def refuse(self, status, code):
        self.reply({"error": code}, status, {"X-Error-Code": code})

    def do_GET(self):
        hub, token = self.server.hub, self.headers["Authorization"]
        hub.requests.append((self.command, self.path, token))
        if hub.fault == "silent":
            return time.sleep(1.5)
        if hub.fault in ("down", "html"):
            return self.reply(b"<html>Sign in</html>", 503 if hub.fault == "down" else 200)
        info = re.fullmatch(
            r"/api/(?:model|space)s/([^/]+/[^/?]+)(?:/revision/([^?]+))?.*", self.path
        )
        file = re.fullmatch(r"/([^/]+/[^/]+)/resolve/([^/]+)/(.+)", self.path)
        if not info and not file:
            return self.refuse(404, "NoSuchRoute")
        repo, revision = (info or file).group(1, 2)
        if repo not in hub.repos or (repo in hub.private and not token):
            return self.refuse(401, "RepoNotFound")
        if revision not in (None, "main", "v1", hub.commit(repo)):
            return self.refuse(404, "RevisionNotFound")
        if info:
            return self.reply({"id": repo, "sha": hub.commit(repo), "private": repo in hub.private})
        if repo in hub.gated:
            return self.refuse(403, "GatedRepo")
        if file[3] not in hub.repos[repo]:
            return self.refuse(404, "EntryNotFound")
        content = hub.repos[repo][file[3]]
        headers = {"ETag": hashlib.sha1(content).hexdigest(), "X-Repo-Commit": hub.commit(repo)}
        if hub.fault == "huge" and file[3].endswith("safetensors"):
            headers["Content-Length"] = 2_000_000_000
        return self.reply(content, headers=headers)

    do_HEAD = do_CONNECT = do_GET  # CONNECT: when it stands in for a proxy

    def do_POST(self):
        hub = self.server.hub
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/api/validate-yaml":
            return self.reply({})
        if self.path == "/api/repos/create":
            if hub.fault == "plan":
                return self.reply({"error": "A subscription is required"}, 402)
            asked = json.loads(body)
            repo = f"{asked['organization']}/{asked['name']}"
            if repo not in hub.repos and (
                asked.get("private") or asked.get("visibility") == "private"
            ):
                hub.private.add(repo)
            hub.repos.setdefault(repo, {})
            hub.created.append(asked)
            return self.reply({"url": f"{hub.url}/{repo}"})
        repo, action = re.fullmatch(r"/api/\w+/([^/]+/[^/]+)/(\w+)/main", self.path).groups()
        if action == "preupload":
            mode = {"uploadMode": "regular", "shouldIgnore": False}
            return self.reply({"files": [file | mode for file in json.loads(body)["files"]]})
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                hub.repos[repo][line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        commit = hub.commit(repo)
        return self.reply({"commitUrl": f"{hub.url}/{repo}/commit/{commit}", "commitOid": commit})
