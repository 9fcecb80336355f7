"""Objects, events, references and the report. Imports no other layer."""
