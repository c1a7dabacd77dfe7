"""Serializers: what each route takes and gives."""
