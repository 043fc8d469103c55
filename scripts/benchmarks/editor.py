#!/usr/bin/env python3
"""Time the language server on a script of 2,000 lines: editor.py ZELVA."""

import json
import statistics
import subprocess
import sys
import time
from typing import IO

ADDRESS = "file:///benchmark.zel"
FUNCTION = """function step_{n}(xs, size = 2) {{
    total = 0
    for x in xs {{
        if x % 2 == 0 {{ total += x * size }} else {{ forward x }}
    }}
    print "Step {n} gave {{total}}"
    return [total, length(xs)]
}}
result_{n} = step_{n}(1..10, size: 3)

"""
ROUNDS = 15
FEATURES = ["completion", "hover", "signatureHelp", "definition", "documentSymbol", "formatting"]


def send(pipe: IO[bytes], **message: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    pipe.flush()


def receive(pipe: IO[bytes]) -> None:
    length = int(pipe.readline().split(b":")[1])
    pipe.readline()
    if "error" in (answer := json.loads(pipe.read(length))):
        sys.exit(str(answer))


def main() -> None:
    server = subprocess.Popen([sys.argv[1], "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    questions, answers = server.stdin, server.stdout
    assert questions and answers

    def milliseconds(**message: object) -> float:
        start = time.perf_counter()
        send(questions, **message)
        receive(answers)
        return 1000 * (time.perf_counter() - start)

    milliseconds(id=0, method="initialize", params={"capabilities": {}})
    send(questions, method="initialized", params={})
    whole = "".join(FUNCTION.format(n=n) for n in range(200))
    texts = {
        "sound": whole,
        "half typed": whole.replace("step_199(1..10, size: 3)", "step_199(1.."),
    }
    print("| Script | Answer | Median, ms |\n|---|---|---|")
    for name, text in texts.items():
        document = {"uri": ADDRESS, "text": text}
        place = {"textDocument": {"uri": ADDRESS}, "position": {"line": 1998, "character": 17}}
        asked: dict[str, dict[str, object]] = {
            "marks": {"method": "textDocument/didOpen", "params": {"textDocument": document}},
            **{it: {"id": 1, "method": f"textDocument/{it}", "params": place} for it in FEATURES},
        }
        for feature, message in asked.items():
            median = statistics.median(milliseconds(**message) for _ in range(ROUNDS))
            print(f"| {name} | {feature} | {median:.0f} |")
    server.kill()


if __name__ == "__main__":
    main()
