package mpj2prv.benchmarks;

import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.util.Map;
import java.util.TreeMap;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.Range;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Lines on logarithmic axes, where ideal scaling is a straight line. */
final class Plot {
    private final String title;
    private final String across;
    private final String upwards;
    /** In order of name, so that a line has the same colour in every plot. */
    private final Map<String, XYSeries> lines = new TreeMap<>();

    Plot(String title) {
        this(title, "ranks x threads", "seconds");
    }

    Plot(String title, String across, String upwards) {
        this.across = across;
        this.upwards = upwards;
        this.title = title;
    }

    void add(String line, int count, double value) {
        if (value > 0) {
            lines.computeIfAbsent(line, XYSeries::new).add(count, value);
        }
    }

    void save(Path file) throws IOException {
        XYSeriesCollection all = new XYSeriesCollection();
        lines.values().forEach(all::addSeries);
        XYPlot plot = new XYPlot(all, axis(across), axis(upwards), new XYLineAndShapeRenderer());
        // Ticks stand at the powers of two, and a nearly flat line would lie between two of them.
        Range values = plot.getRangeAxis().getRange();
        plot.getRangeAxis().setRange(values.getLowerBound() / 1.5, values.getUpperBound() * 1.5);
        JFreeChart chart = new JFreeChart(title, new Font(Font.SANS_SERIF, Font.BOLD, 15), plot, true);
        chart.setBackgroundPaint(Color.WHITE);
        ChartUtils.saveChartAsPNG(file.toFile(), chart, 480, 360);
    }

    private static LogAxis axis(String label) {
        LogAxis axis = new LogAxis(label);
        axis.setBase(2);
        axis.setTickUnit(new NumberTickUnit(1));
        axis.setNumberFormatOverride(new DecimalFormat("0.##"));
        axis.setLowerMargin(0.15);
        axis.setUpperMargin(0.15);
        return axis;
    }
}
