"""A page's forms, read and sent as a browser would."""

from collections import defaultdict
from html.parser import HTMLParser


class Forms(HTMLParser):
    """`found` has each form's attributes, the values that it would send, and its buttons."""

    def __init__(self, html):
        super().__init__()
        self.found, self.values, self.buttons = [], defaultdict(list), []
        self.select = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value")
        if tag == "form":
            self.values, self.buttons = defaultdict(list), []
            self.found.append((attrs, self.values, self.buttons))
        elif tag == "button" and name:
            self.buttons.append({name: value or ""})
        elif tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            self.values[name] += [value or "on"] if "checked" in attrs else []
        elif tag in ("input", "textarea") and name:
            self.values[name].append(value or "")
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or not self.values[self.select]):
            self.values[self.select] = [value]

    def handle_endtag(self, tag):
        if tag in ("select", "datalist"):
            self.values.pop(None, None)
            self.select = None
        if tag == "form":
            self.values, self.buttons = defaultdict(list), []


class OpenForm:
    """The first form on a page that has this field. A refusal's page takes its place."""

    def __init__(self, client, path, field):
        self.client, self.path, self.field = client, path, field
        self._read(client.get(path))

    def send(self, **typed):
        response = self.client.post(self.action, self.values | typed)
        if response.status_code == 200:
            self._read(response)
        return response

    def _read(self, response):
        found = Forms(response.text).found
        attrs, self.values, _buttons = next(form for form in found if self.field in form[1])
        self.action = attrs.get("action", self.path)
