"""What can be found out about a chart: its solutions, grade, steps, facts and fixes."""
