"""A benchmark for models that read pictures: making it, and scoring their replies."""

METADATA = "metadata.jsonl"
