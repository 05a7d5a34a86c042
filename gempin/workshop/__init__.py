"""What a designer does to a chart: generating, solving, explaining, diagnosing and fixing it."""
