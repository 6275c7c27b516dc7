"""What every repository is built from: items, records, pages and durable tasks."""
