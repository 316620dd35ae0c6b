package mpj2prv.internal.cli;

import java.util.List;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.options.Option;

final class ReportCommand implements Command {
    @Override
    public String usage() {
        return "report";
    }

    @Override
    public String summary() {
        return "Not built yet.";
    }

    @Override
    public List<Option> options() {
        return List.of();
    }

    @Override
    public void operand(String word) {
        throw Failure.usage(summary());
    }

    @Override
    public int run(Terminal terminal) {
        throw Failure.usage(summary());
    }
}
