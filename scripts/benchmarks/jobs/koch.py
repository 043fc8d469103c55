# Draw a Koch snowflake of the given depth with svg-turtle.
import sys

from svg_turtle import SvgTurtle


def koch(t: SvgTurtle, length: float, depth: int) -> None:
    if depth == 0:
        t.forward(length)
        return
    for angle in (60, -120, 60, 0):
        koch(t, length / 3, depth - 1)
        if angle:
            t.left(angle)


t = SvgTurtle(1000, 1000)
t.penup()
t.goto(-350, 200)
t.pendown()
for _ in range(3):
    koch(t, 700, int(sys.argv[1]))
    t.right(120)
t.save_as("koch.svg")
