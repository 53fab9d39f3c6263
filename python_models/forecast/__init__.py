"""When open objects will move, how many, and which of them are stuck."""
