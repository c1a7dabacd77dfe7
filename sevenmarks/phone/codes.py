"""Opening a team's page by its number and the short code on its card."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sevenmarks.web.forms import Number
from sevenmarks.web.throttling import Limit
from tournaments.keys import CODE_LENGTH, read_code
from tournaments.limits import MOST_ENTRIES
from tournaments.queries.phones import entries_by_code

# Tries count against a team only if they have its number and the start of its code, and every failure looks the same.
# So nobody can be shut out by a stranger's guesses, while a guesser gets 5 tries an hour at 810,000 endings.
START_LENGTH = 2
NEAR_MISSES = Limit("near-misses", most=5, seconds=3600)
NO_MATCH = "That number and code do not go together. Check both, or scan the card, or ask at the desk."


class CodeForm(forms.Form):
    number = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Type your number too."})
    code = forms.CharField(max_length=40, error_messages={"required": "Type your code too."})

    def clean_code(self) -> str:
        if len(code := read_code(self.cleaned_data["code"])) != CODE_LENGTH:
            raise forms.ValidationError(f"A code has {CODE_LENGTH} letters and numbers.")
        return code


@require_safe
@never_cache
def code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET or None)
    if not form.is_valid():
        return render(request, "phone/code.html", {"form": form}, status=400 if form.is_bound else 200)
    typed = form.cleaned_data["code"]
    near = entries_by_code(form.cleaned_data["number"], typed[:START_LENGTH])
    for entry in near:
        if entry.code == typed and not NEAR_MISSES.is_spent(entry.key):
            return redirect("phone:team", entry.key)
    for entry in near:
        NEAR_MISSES.spend(entry.key)
    form.add_error("code", NO_MATCH)
    return render(request, "phone/code.html", {"form": form}, status=404)
