package mpj2prv.benchmarks;

import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Seconds over cores, on logarithmic axes, where ideal scaling is a straight line. */
final class Plot {
    private final String title;
    private final XYSeriesCollection lines = new XYSeriesCollection();

    Plot(String title) {
        this.title = title;
    }

    void add(String line, int cores, double seconds) {
        if (lines.getSeriesIndex(line) < 0) {
            lines.addSeries(new XYSeries(line));
        }
        lines.getSeries(line).add(cores, seconds);
    }

    void save(Path file) throws IOException {
        XYPlot plot = new XYPlot(lines, axis("ranks x threads"), axis("seconds"), new XYLineAndShapeRenderer());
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
