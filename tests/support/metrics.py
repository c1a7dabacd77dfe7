from urllib.request import urlopen

from prometheus_client.parser import text_string_to_metric_families


def metrics_at(port, host="127.0.0.1"):
    """As Prometheus reads them: by name without our prefix, and then each label's value."""
    families = text_string_to_metric_families(urlopen(f"http://{host}:{port}/metrics").read().decode())
    return {
        " ".join([each.name.removeprefix("sevenmarks_"), *each.labels.values()]): each.value
        for family in families
        for each in family.samples
    }
