"""Write the schemas that are made from types."""

from harbor_tasks.schemas import generated_schemas

for path, text in generated_schemas():
    path.write_text(text, "utf-8")
