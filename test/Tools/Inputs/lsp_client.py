"""Plays an editor that opens and edits a script, and prints what scalpel-lsp-server answers."""

import json
import subprocess

SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.scalpel.hoist_subsets %root {nested} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}"""
DOCUMENT = {"uri": "file:///script.mlir"}
server = subprocess.Popen(["scalpel-lsp-server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(method, params, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive():
    length = int(server.stdout.readline().split(b":")[1])
    server.stdout.readline()
    return json.loads(server.stdout.read(length))


def request(method, params):
    send(method, params, id=1)
    return receive()["result"]


def edit(version, text):
    document = DOCUMENT | {"version": version}
    send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
    return receive()["params"]["diagnostics"]


def at(line, character):
    return {"textDocument": DOCUMENT, "position": {"line": line, "character": character}}


request("initialize", {"processId": None, "rootUri": None, "capabilities": {}})
send("textDocument/didOpen", {"textDocument": DOCUMENT | {"languageId": "mlir", "version": 1, "text": SCRIPT}})
print("valid script:", receive()["params"]["diagnostics"])
for found in edit(2, SCRIPT.replace("nested", "nestd")):
    print(f"misspelt attribute: line {found['range']['start']['line'] + 1}: {found['message']}")
edit(3, SCRIPT)
print("hover:", request("textDocument/hover", at(2, 25))["contents"]["value"].splitlines()[0])
edit(4, SCRIPT[:SCRIPT.index("scalpel.")] + "\n")
print("completion:", *sorted(item["label"] for item in request("textDocument/completion", at(2, 19))["items"]))
request("shutdown", None)
send("exit", None)
print("exit status", server.wait())
