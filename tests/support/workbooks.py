"""Making and reading xlsx files."""

import io

from openpyxl import Workbook, load_workbook


def workbook(**sheets):
    book, file = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def opened(content):
    return load_workbook(io.BytesIO(content))
