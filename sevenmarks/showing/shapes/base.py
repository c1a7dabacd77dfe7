import threading
from typing import Any

from rest_framework import serializers

from players.names import tidy, tidy_lines

_of_this_thread = threading.local()


def _is_number_for_text(field: object, value: object) -> bool:
    if isinstance(field, Items) and isinstance(value, list):
        return any(_is_number_for_text(field.child, each) for each in value[: field.max_length])
    return isinstance(value, int | float) and isinstance(field, serializers.CharField | serializers.UUIDField)


class Items(serializers.ListField):
    """A list in a request. DRF's own checks every item, and only then the length."""

    def __init__(self, child: Any, most: int, **options: Any) -> None:
        super().__init__(child=child, max_length=most, **options)

    def run_child_validation(self, data: Any) -> Any:
        if len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)


class Named(serializers.DictField):
    """Likewise, for an object whose keys are the sender's."""

    def __init__(self, child: Any, most: int, **options: Any) -> None:
        super().__init__(child=child, **options)
        self.most = most

    def run_child_validation(self, data: Any) -> Any:
        if len(data) > self.most:
            raise serializers.ValidationError(f"Ensure this field has no more than {self.most} elements.")
        return super().run_child_validation(data)


class Shape(serializers.Serializer[Any]):
    """The shape of a request or a reply. Actions do the saving."""

    def to_internal_value(self, data: Any) -> Any:
        """Left alone, DRF would take 1.5 for a name, and `true` for a UUID."""
        for name, value in data.items() if isinstance(data, dict) else ():
            if _is_number_for_text(self.fields.get(name), value):
                raise serializers.ValidationError({name: ["Give text, in quotes."]})
        return super().to_internal_value(data)

    @classmethod
    def read(cls, data: object, *, partial: bool = False) -> dict[str, Any]:
        return dict((cls(partial=True) if partial else cls._ready()).run_validation(data))

    @classmethod
    def write(cls, instance: object, **context: object) -> dict[str, Any]:
        shape = cls._ready()
        shape.context.update(context)
        try:
            return shape.to_representation(instance)
        finally:
            shape.context.clear()

    @classmethod
    def _ready(cls) -> "Shape":
        """One for each thread, since making a serializer copies all its fields, and takes longer than using it."""
        made: dict[type[Shape], Shape] = _of_this_thread.__dict__.setdefault("shapes", {})
        if cls not in made:
            made[cls] = cls(context={})
        return made[cls]


class Line(serializers.CharField):
    """One tidy line of a person's text."""

    def to_internal_value(self, data: Any) -> str:
        line = tidy(super().to_internal_value(data))
        if not line and not self.allow_blank:
            self.fail("blank")
        return line


class Text(serializers.CharField):
    """Several tidy lines of it."""

    def to_internal_value(self, data: Any) -> str:
        return tidy_lines(super().to_internal_value(data))
