"""What an operator sees from outside: logs, health and metrics."""
