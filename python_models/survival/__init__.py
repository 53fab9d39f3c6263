"""Waiting times, with open stays counted as censored."""
