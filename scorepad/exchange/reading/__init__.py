"""Reading score files. Nothing in here touches the database; `read.read_file` is the way in."""
