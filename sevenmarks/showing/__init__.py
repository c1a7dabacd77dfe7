"""What any audience shows: wording, brackets, charts, typesetting and JSON shapes."""
