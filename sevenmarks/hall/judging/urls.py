from django.urls import path

from sevenmarks.hall.judging import judge, learning

app_name = "judging"
urlpatterns = [
    path("learn/", learning.learn, name="learn"),
    path("learn/practice/", learning.practice, name="practice"),
]
for root, view in (("judge/", judge.anywhere), ("e/<slug:slug>/judge/", judge.at_event)):
    urlpatterns.append(path(root, view, name="judge"))
    urlpatterns += (path(f"{root}{each}/", view, {"question": each}, name=each) for each in judge.QUESTIONS)
