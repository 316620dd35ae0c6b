package mpj2prv.internal.merge.models.jvm;

import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.trace.State;

/** The table of what a Java virtual machine reports. */
public final class JavaModel {
    private JavaModel() {}

    public static Model create() {
        Model model = new Model("Java");
        EventType collector = model.type(48_000_001, "Java Garbage collector").calls("Garbage collector disabled");
        model.row(Rules.REGION, collector.values(1, "Garbage collector enabled"))
                .in(State.OTHERS);
        // Spelt as mpi2prv spells it, since saved Paraver views may match on the label.
        EventType exception = model.type(48_000_002, "Java exception").calls("No exeception or last exception caught");
        model.row(Rules.REGION, exception.values(1, "In-flight exception")).in(State.OTHERS);
        model.row(Rules.CHECKED_VALUE, model.type(48_000_003, "Java object allocation"));
        model.row(Rules.CHECKED_VALUE, model.type(48_000_004, "Java object free"));
        return model;
    }
}
