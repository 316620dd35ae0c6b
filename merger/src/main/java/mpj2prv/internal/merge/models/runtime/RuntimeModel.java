package mpj2prv.internal.merge.models.runtime;

import mpj2prv.internal.merge.translate.Model;

/** The table of the tracer's own records, whose parts lie beside their rules. */
public final class RuntimeModel {
    private RuntimeModel() {}

    public static Model create() {
        Model model = new Model("Runtime");
        LifeCycle.addTo(model);
        UserEvents.addTo(model);
        Measurements.addTo(model);
        CallStacks.addTo(model);
        DynamicMemory.addTo(model);
        SystemCalls.addTo(model);
        OnlineAnalysis.addTo(model);
        return model;
    }
}
