//! The four kinds of chart.

use super::chart_data::Request;
use crate::common::Result;
use crate::domain::chart::Kind;
use crate::domain::picture::{Color, Picture};
use crate::runtime::{Value, Vm, builtins};

fn draw(
    vm: &mut Vm,
    request: Request,
    captions: [Option<&str>; 3],
    color: Option<Color>,
) -> Result<Picture> {
    let mut chart = request.gather(vm)?;
    chart.color = color;
    for (own, given) in
        [&mut chart.title, &mut chart.x_label, &mut chart.y_label].into_iter().zip(captions)
    {
        if let Some(given) = given {
            *own = (!given.is_empty()).then(|| given.to_owned());
        }
    }
    chart.draw(request.kind, vm.watch())
}

builtins!(
    /// A chart with a line through the values.
    ///
    /// - data: a table, a list, a map, dice, or a function to call on each `x`
    /// - x: the column that runs from left to right; or, without a table, a list of those values
    /// - y: the column of numbers, or a list of such columns; or, without `data`, a list of numbers
    /// - series: the column whose values each get a colour of their own
    /// - title: the heading
    /// - x_label: the words under the x axis; left out, the name of its column
    /// - y_label: the same for the y axis
    /// - color: the colour of the first series
    ///
    /// ```zelva
    /// save line_chart([1, 4, 9, 16], title: "Squares"), "squares.svg"
    /// save line_chart(sin, x: 0..360), "wave.svg"
    /// ```
    fn line_chart(
        vm: &mut Vm,
        data: Option<&Value>,
        x: Option<&Value>,
        y: Option<&Value>,
        series: Option<&str>,
        title: Option<&str>,
        x_label: Option<&str>,
        y_label: Option<&str>,
        color: Option<Color>,
    ) -> Result<Picture> {
        let request = Request { kind: Kind::Line, data, x, y, series };
        draw(vm, request, [title, x_label, y_label], color)
    }

    /// A chart with a bar for each value. Values with the same `x` are added up.
    ///
    /// - data: a table, a list, a map, dice, or a function to call on each `x`
    /// - x: the column that runs from left to right; or, without a table, a list of those values
    /// - y: the column of numbers, or a list of such columns; or, without `data`, a list of numbers
    /// - series: the column whose values each get a colour of their own
    /// - title: the heading
    /// - x_label: the words under the x axis; left out, the name of its column
    /// - y_label: the same for the y axis
    /// - color: the colour of the first series
    ///
    /// ```zelva
    /// save bar_chart({cats: 12, dogs: 9, turtles: 30}), "pets.svg"
    /// ```
    fn bar_chart(
        vm: &mut Vm,
        data: Option<&Value>,
        x: Option<&Value>,
        y: Option<&Value>,
        series: Option<&str>,
        title: Option<&str>,
        x_label: Option<&str>,
        y_label: Option<&str>,
        color: Option<Color>,
    ) -> Result<Picture> {
        let request = Request { kind: Kind::Bar, data, x, y, series };
        draw(vm, request, [title, x_label, y_label], color)
    }

    /// A chart with a dot for each pair of values.
    ///
    /// - data: a table, a list, a map, dice, or a function to call on each `x`
    /// - x: the column that runs from left to right; or, without a table, a list of those values
    /// - y: the column of numbers, or a list of such columns; or, without `data`, a list of numbers
    /// - series: the column whose values each get a colour of their own
    /// - title: the heading
    /// - x_label: the words under the x axis; left out, the name of its column
    /// - y_label: the same for the y axis
    /// - color: the colour of the first series
    ///
    /// ```zelva
    /// save scatter_chart([[1, 2], [2, 5], [4, 4]]), "points.svg"
    /// ```
    fn scatter_chart(
        vm: &mut Vm,
        data: Option<&Value>,
        x: Option<&Value>,
        y: Option<&Value>,
        series: Option<&str>,
        title: Option<&str>,
        x_label: Option<&str>,
        y_label: Option<&str>,
        color: Option<Color>,
    ) -> Result<Picture> {
        let request = Request { kind: Kind::Scatter, data, x, y, series };
        draw(vm, request, [title, x_label, y_label], color)
    }

    /// A chart of how many numbers fall into each of several equal ranges, called bins.
    ///
    /// - data: a list of numbers, a table, a map from numbers to counts, or dice
    /// - x: the column of numbers
    /// - y: a column that says how many times each row counts
    /// - series: the column whose values each get a colour of their own
    /// - bins: how many bins; left out, they get round edges
    /// - title: the heading
    /// - x_label: the words under the x axis; left out, the name of its column
    /// - y_label: the same for the y axis
    /// - color: the colour of the first series
    ///
    /// ```zelva
    /// sums = [random() + random() for i in 1..1000]
    /// save histogram(sums), "sums.svg"
    /// ```
    fn histogram(
        vm: &mut Vm,
        data: Option<&Value>,
        x: Option<&Value>,
        y: Option<&Value>,
        series: Option<&str>,
        bins: Option<usize>,
        title: Option<&str>,
        x_label: Option<&str>,
        y_label: Option<&str>,
        color: Option<Color>,
    ) -> Result<Picture> {
        let request = Request { kind: Kind::Histogram { bins }, data, x, y, series };
        draw(vm, request, [title, x_label, y_label], color)
    }
);
