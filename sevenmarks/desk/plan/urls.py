from django.urls import path

from sevenmarks.desk.plan import partners, planning, reusing

urlpatterns = [
    path("setup/plan/", planning.plan_page, name="plan"),
    path("setup/plan/read-back/", planning.plan_read_back, name="plan-read-back"),
    path("setup/plan/<slug:key>/rules/", planning.part_rules, name="part-rules"),
    path("setup/again/", reusing.again, name="again"),
    path("setup/again/forget/", reusing.forget_preset, name="forget-preset"),
    path("teams/partners/", partners.partners, name="partners"),
    path("teams/partners/upload/", partners.upload, name="partners-upload"),
    path("teams/partners/pair/", partners.pair, name="partners-pair"),
    path("teams/partners/draw/", partners.draw, name="partners-draw"),
    path("teams/partners/remove/", partners.remove, name="partners-remove"),
    path("teams/<int:number>/split/", partners.split, name="split"),
]
