"""Real touches, sent through Chromium's DevTools protocol: they scroll, cancel and click."""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self.point = None

    def _send(self, kind, point):
        self.point = point
        touches = [{"x": point[0], "y": point[1]}] if point else []
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def press(self, point):
        self._send("touchStart", point)
        return self

    def slide(self, point, steps=4):
        (x, y), (end_x, end_y) = self.point, point
        for step in range(1, steps + 1):
            share = step / steps
            self._send("touchMove", (x + (end_x - x) * share, y + (end_y - y) * share))
        return self

    def lift(self):
        self._send("touchEnd", None)

    def cancel(self):
        """What an incoming call does to a touch."""
        self._send("touchCancel", None)

    def tap(self, point):
        self.press(point).lift()
