# The formatter breaks a line only where it finds white space, so it can leave one of any length.
- rule:
    name: L200
    message: Keep a line to 200 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{201}
