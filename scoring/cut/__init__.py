"""The last round before a cut: what each entry is proved to need, and its chance."""
