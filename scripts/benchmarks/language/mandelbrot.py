# Float loops: count the grid points that stay inside the Mandelbrot set.
def inside(cx: float, cy: float) -> bool:
    x = 0.0
    y = 0.0
    for _ in range(100):
        xx = x * x
        yy = y * y
        if xx + yy > 4.0:
            return False
        y = 2.0 * x * y + cy
        x = xx - yy + cx
    return True


def main(size: int) -> None:
    count = 0
    for row in range(size):
        for col in range(size):
            if inside(2.0 * col / size - 1.5, 2.0 * row / size - 1.0):
                count += 1
    print(count)


main(600)
