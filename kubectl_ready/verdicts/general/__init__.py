"""Rules for kinds never seen before."""
