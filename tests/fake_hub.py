"""A Hub and its CDN on the loopback interface, for the real huggingface_hub client to talk to.

It follows the real Hub where this project relies on it, but it does not speak Xet.
"""

import base64
import hashlib
import json
import re
import shutil
import tempfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml

BAD_TOKEN = "hf_expired"
SILENCE_SECONDS = 1.5
LICENCES = ("mit", "apache-2.0", "cc-by-2.0", "cc-by-4.0", "cc-by-sa-4.0", "cc-by-nc-4.0", "other")
REPO = r"(?P<repo>[\w.-]+/[\w.-]+?)"


def is_large(path):
    return path.endswith((".safetensors", ".model"))


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class FakeHub:
    def __init__(self):
        self.home = tempfile.TemporaryDirectory()
        self.reset()
        self.url, self.cdn_url = self._serve(Hub), self._serve(Cdn)

    def _serve(self, handler):
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        server.hub = self
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    def reset(self):
        self.repos = {}  # id -> path -> content
        self.titles = {}  # (id, path) -> the title of the file's last commit
        self.large = {}  # SHA-256 -> content, as the CDN holds it
        self.private, self.gated, self.private_by_default = set(), set(), set()
        self.renamed, self.hardware, self.sdks, self.created = {}, {}, {}, []
        self.requests, self.cdn_requests = [], []  # (method, path, Authorization)
        self.fault = None  # lasts until it is changed
        self.passing = []  # each meets one download from the CDN
        self.passing_api = []  # each status answers one request to the Hub
        for cache in ("assets", "hub"):
            shutil.rmtree(Path(self.home.name) / cache, ignore_errors=True)

    def add(self, repo, folder, **replaced):
        files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
        self.repos[repo] = files | replaced

    def edit(self, repo, path, content, title="Edit on the website"):
        self.repos.setdefault(repo, {})[path] = content
        self.titles[repo, path] = title

    def commit(self, repo):
        return hashlib.sha1(b"".join(self.repos[repo].values())).hexdigest()

    def downloads(self):
        """The names of the files whose content was asked for."""
        return [
            urlsplit(path).path.rsplit("/", 1)[1]
            for method, path, _ in self.requests + self.cdn_requests
            if method == "GET" and ("/resolve/" in path or path.startswith("/large/"))
        ]


class Handler(BaseHTTPRequestHandler):
    @property
    def hub(self):
        return self.server.hub

    def log_message(self, *arguments):
        pass

    def handle(self):
        with suppress(ConnectionError):  # a client that has given up
            super().handle()

    def body(self):
        return self.rfile.read(int(self.headers["Content-Length"] or 0))

    def reply(self, body=b"", status=200, headers=()):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def refuse(self, status, message, code=None, headers=()):
        marks = {"X-Error-Message": message, **({"X-Error-Code": code} if code else {})}
        self.reply({"error": message}, status, marks | dict(headers))


class Cdn(Handler):
    def do_GET(self):
        self.hub.cdn_requests.append((self.command, self.path, self.headers["Authorization"]))
        fault = self.hub.passing.pop(0) if self.hub.passing else self.hub.fault
        if fault in (403, 503):
            return self.reply(b"<Error>No.</Error>", fault)
        whole = self.hub.large[self.path.split("/")[2]]
        start = int(re.search(r"\d+", self.headers["Range"] or "0")[0])
        content, half = whole[start:], (len(whole) - start) // 2
        self.reply(content[:half], 206 if start else 200, {"Content-Length": len(content)})
        if fault == "slow" and self.path.endswith("safetensors"):
            time.sleep(SILENCE_SECONDS)
        if fault != "cut":
            self.wfile.write(content[half:])

    def do_PUT(self):
        content = self.body()
        if self.hub.fault == 403:
            return self.reply(b"<Error>No.</Error>", 403)
        self.hub.large[sha256(content)] = content
        return self.reply()


class Hub(Handler):
    def do_GET(self):
        hub, self.token = self.hub, self.headers["Authorization"]
        hub.requests.append((self.command, self.path, self.token))
        self.content = self.body()
        if hub.fault == "silent":
            return time.sleep(SILENCE_SECONDS)
        if hub.fault == "html":
            return self.reply(b"<html>Sign in</html>")
        if hub.fault == "down" or hub.passing_api:
            return self.reply(
                b"<html>Down</html>", hub.passing_api.pop() if hub.passing_api else 503
            )
        if self.token == f"Bearer {BAD_TOKEN}":
            return self.refuse(401, "Invalid credentials in Authorization header")
        for pattern, answer in ROUTES.items():
            if found := re.fullmatch(pattern, urlsplit(self.path).path):
                return self.route(answer, found.groupdict())
        return self.refuse(404, "No such route")

    do_HEAD = do_POST = do_DELETE = do_CONNECT = do_GET  # CONNECT: when it stands in for a proxy

    def route(self, answer, parts):
        hub, repo = self.hub, parts.get("repo")
        revision = unquote(parts.pop("revision", None) or "main")
        if repo in hub.renamed:
            return self.reply(b"", 307, {"Location": self.path.replace(repo, hub.renamed[repo])})
        if repo and (repo not in hub.repos or (repo in hub.private and not self.token)):
            return self.refuse(404 if self.token else 401, "Repository not found", "RepoNotFound")
        if repo and revision not in ("main", "v1", hub.commit(repo)):
            return self.refuse(404, "Invalid rev id", "RevisionNotFound")
        return answer(self, **parts)

    def info(self, repo):
        known = {"id": repo, "sha": self.hub.commit(repo), "private": repo in self.hub.private}
        self.reply(known | {"sdk": self.hub.sdks.get(repo)})

    def tree(self, repo):
        def entry(path, content):
            title = self.hub.titles.get((repo, path), "Upload files")
            last = {"id": self.hub.commit(repo), "title": title, "date": "2026-01-01T00:00:00.000Z"}
            known = {"type": "file", "path": path, "size": len(content), "oid": sha256(content)}
            return known | ({"lastCommit": last} if "expand=true" in self.path.lower() else {})

        self.reply([entry(*file) for file in self.hub.repos[repo].items()])

    def file(self, repo, path):
        hub, marks = self.hub, {"X-Repo-Commit": self.hub.commit(repo)}
        if repo in hub.gated:
            return self.refuse(403 if self.token else 401, "Access is restricted", "GatedRepo")
        if hub.fault == "quota":
            return self.refuse(403, "Monthly download limit reached", "EgressLimitReached")
        if path not in hub.repos[repo]:
            return self.refuse(404, "Entry not found", "EntryNotFound", marks)
        content = hub.repos[repo][path]
        digest = sha256(content)
        if not is_large(path):
            return self.reply(content, headers=marks | {"ETag": digest})
        hub.large[digest] = content
        huge = hub.fault == "huge" and path.endswith("safetensors")
        marks |= {"X-Linked-ETag": digest, "X-Linked-Size": 2 * 10**9 if huge else len(content)}
        return self.reply(b"", 302, marks | {"Location": f"{hub.cdn_url}/large/{digest}/{path}"})

    def validate_card(self):
        card = json.loads(self.content)["content"]
        fields = yaml.safe_load(card.split("---")[1]) if card.startswith("---") else {}
        if (fields or {}).get("license", "mit") in LICENCES:
            return self.reply({})
        message = f'"license" must be one of [{", ".join(LICENCES)}]'
        plain = self.headers["Accept"] == "text/plain"
        return self.reply(message.encode() if plain else {"errors": [{"message": message}]}, 400)

    def create(self):
        hub, asked = self.hub, json.loads(self.content)
        repo = f"{asked['organization']}/{asked['name']}"
        if hub.fault == "plan" and asked["sdk"] != "static":
            return self.refuse(402, "A subscription is required")
        if repo in hub.repos:
            return self.refuse(409, "You already created this repo")
        default = "private" if asked["organization"] in hub.private_by_default else "public"
        if asked.get("visibility", default) == "private":
            hub.private.add(repo)
        hub.repos[repo] = {}
        if asked.get("type") == "space":
            hub.hardware[repo], hub.sdks[repo] = asked.get("hardware"), asked["sdk"]
            blank = ("index.html", "style.css") if asked["sdk"] == "static" else ()
            for path in ("README.md", *blank):
                hub.edit(repo, path, b"Blank.", "initial commit")
        hub.created.append(asked)
        return self.reply({"url": f"{hub.url}/{repo}"})

    def delete(self):
        asked = json.loads(self.content)
        del self.hub.repos[f"{asked['organization']}/{asked['name']}"]
        self.reply({})

    def runtime(self, repo):
        if self.command == "POST":
            if self.hub.fault == "plan":
                return self.refuse(402, "A subscription is required")
            self.hub.hardware[repo] = json.loads(self.content)["flavor"]
        return self.reply({"stage": "SLEEPING", "hardware": {"requested": self.hub.hardware[repo]}})

    def preupload(self, repo):
        files = json.loads(self.content)["files"]
        for file in files:
            file.update(
                uploadMode="lfs" if is_large(file["path"]) else "regular", shouldIgnore=False
            )
        self.reply({"files": files})

    def large_files(self, repo):
        objects = json.loads(self.content)["objects"]
        upload = {"actions": {"upload": {"href": f"{self.hub.cdn_url}/upload"}}}
        self.reply(
            {"objects": [o | ({} if o["oid"] in self.hub.large else upload) for o in objects]}
        )

    def commit(self, repo, kind):
        hub, (header, *changes) = self.hub, map(json.loads, self.content.splitlines())
        for change in changes:
            key, value = change["key"], change["value"]
            if key == "deletedFile":
                del hub.repos[repo][value["path"]]
                continue
            large = key == "lfsFile"
            content = hub.large[value["oid"]] if large else base64.b64decode(value["content"])
            hub.edit(repo, value["path"], content, header["value"]["summary"])
        address = f"{hub.url}/{'spaces/' if kind == 'space' else ''}{repo}"
        commit = hub.commit(repo)
        self.reply({"commitUrl": f"{address}/commit/{commit}", "commitOid": commit})


ROUTES = {
    "/api/validate-yaml": Hub.validate_card,
    "/api/repos/create": Hub.create,
    "/api/repos/delete": Hub.delete,
    rf"/api/\w+/{REPO}(?:/revision/(?P<revision>.+))?": Hub.info,
    rf"/api/\w+/{REPO}/tree/(?P<revision>[^/]+)": Hub.tree,
    rf"/api/spaces/{REPO}/(?:runtime|hardware)": Hub.runtime,
    rf"/api/\w+/{REPO}/preupload/main": Hub.preupload,
    rf"/api/(?P<kind>\w+)s/{REPO}/commit/main": Hub.commit,
    rf"(?:/spaces)?/{REPO}\.git/info/lfs/objects/batch": Hub.large_files,
    rf"/{REPO}/resolve/(?P<revision>[^/]+)/(?P<path>.+)": Hub.file,
}
