"""An OpenAI-compatible server on 127.0.0.1 that plays a model for terminus-2."""

import json
import shlex
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def writes(answer):
    keys = f"printf %s {shlex.quote(answer)} > /logs/artifacts/answer.json\n"
    return {"analysis": "I know the answer.", "commands": [{"keystrokes": keys, "duration": 1}]}


def says(answer):
    return {"analysis": f"My answer is {answer}", "commands": []}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        turn = self.server.first_turns.get(request["model"])
        if turn is None:
            return self.reply(404, {"error": {"message": "No such model.", "type": "invalid_request_error"}})
        if any(message["role"] == "assistant" for message in request["messages"]):
            turn = {"analysis": "All is done.", "commands": []}
        content = json.dumps({"plan": "Finish.", "task_complete": True, **turn})
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
        usage = {"prompt_tokens": 900, "completion_tokens": 40, "total_tokens": 940}
        return self.reply(200, {"id": "1", "model": request["model"], "choices": [choice], "usage": usage})

    def reply(self, status, document):
        body = json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def mock_model(first_turns):
    """Yield the API's base URL. `first_turns` maps each model's name to what it does first."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.first_turns = first_turns
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
