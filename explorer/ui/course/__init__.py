"""A teacher's own course: writing it, taking it, handing in, and marking the class."""
