"""A page left open, whose forms are sent as a browser would send them, however much has changed since."""

import tinyhtml5

from tests.support.pages import words


def _text(element):
    return " ".join("".join(element.itertext()).split())


def _values(form):
    for control in form.iter():
        name, kind = control.get("name"), control.get("type")
        if not name or "disabled" in control.attrib:
            continue
        if control.tag == "input" and (kind not in ("checkbox", "radio") or "checked" in control.attrib):
            yield name, control.get("value", "on" if kind == "checkbox" else "")
        elif control.tag == "textarea":
            yield name, control.text or ""
        elif control.tag == "select":
            options = list(control.iter("option"))
            yield name, next((each for each in options if "selected" in each.attrib), options[0]).get("value")


class Page:
    def __init__(self, client, url=None, response=None):
        self.client, self.response = client, response or client.get(url, follow=True)
        self.path, self.words = self.response.wsgi_request.get_full_path(), words(self.response)
        self.root = tinyhtml5.parse(self.response.content.decode(), namespace_html_elements=False)

    def _buttons(self):
        forms = list(self.root.iter("form"))
        around = {button: form for form in forms for button in form.iter("button")}
        by_id = {form.get("id"): form for form in forms if form.get("id")}
        for button in self.root.iter("button"):
            if (form := by_id.get(button.get("form"), around.get(button))) is not None:
                yield form, button

    def press(self, label, typed=None):
        """`typed` replaces what the form holds. An empty list unticks."""
        form, button = next((form, button) for form, button in self._buttons() if _text(button) == label)
        return self._send(form, button, typed or {})

    def enter_in(self, box, typed=None):
        """Enter in the box with this id presses its form's first button, unless that is disabled."""
        form, button = next(pair for pair in self._buttons() if pair[0].find(f".//*[@id='{box}']") is not None)
        return self if "disabled" in button.attrib else self._send(form, button, typed or {})

    def _send(self, form, button, typed):
        data = {}
        for name, value in _values(form):
            data.setdefault(name, []).append(value)
        assert set(typed) <= {each.get("name") for each in form.iter()}, "The form has no such field."
        if button.get("name"):
            data[button.get("name")] = button.get("value", "")
        action = button.get("formaction") or form.get("action") or self.path
        headers = {"Referer": f"http://testserver{self.path}"}
        return Page(self.client, response=self.client.post(action, data | typed, follow=True, headers=headers))

    def names(self, prefix):
        return [each.get("name") for each in self.root.iter("input") if each.get("name", "").startswith(prefix)]
