"""Makes a server's pages keep their script errors, as WebKit's driver has no console to read."""

from django.http import HttpResponse

PATH = "/watch-errors.js"
SCRIPT = """
const note = (text) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`);
const onError = (event) => note(event.message ?? event.target.src ?? event.target.href);
addEventListener("error", onError, true);
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
console.error = note;
"""


def middleware(get_response):
    def watch(request):
        if request.path == PATH:
            # Kept by the browser, so that it watches with the server stopped too.
            return HttpResponse(SCRIPT, "text/javascript", headers={"Cache-Control": "max-age=600"})
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            first = f'<head><script src="{PATH}"></script>'.encode()
            response.content = response.content.replace(b"<head>", first, 1)
        return response

    return watch
