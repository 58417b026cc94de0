/** What each call in this build has offered the job. */
@groovy.transform.Field
List<Map> offers = []

/** A project's whole pipeline: cells that each build without a card, and test with one. */
void call(Object... arguments) {
    Map build = new gpuci.JobParameters().cellsOf(offers, arguments)
    new gpuci.Events().cancelSuperseded()

    new gpuci.Cells().runAll(cells: build.cells, failFast: build.failFast, maxParallel: build.maxParallel) { Map plan ->
        timeout(time: plan.cell.timeout, unit: 'MINUTES') {
            // Outermost, so that it can replace none of a toolchain's or a lease's variables.
            withEnv(plan.cell.environment.collect { name, value -> "${name}=${value}" }) {
                if (plan.testing) {
                    Map sent = buildAndSend(plan)
                    receiveAndTest(plan, sent)
                } else {
                    buildAndTest(plan)
                }
            }
        }
    }
}

private void buildAndTest(Map plan) {
    gpuci.Phases phases = new gpuci.Phases()
    new gpuci.Agents().onSuitable(plan.building) { Map placed ->
        Map cell = plan.cell + [architectures: placed.architectures, cards: placed.cards]
        phases.checkOut(cell)
        new gpuci.Results().publishAfter(cell, false) {
            return phases.withToolchains(cell) {
                String folder = phases.compile(cell)
                boolean tested = phases.test(cell, folder)
                phases.finish(cell)
                return tested
            }
        }
    }
}

/** Returns what the agent with the cards needs to know. */
private Map buildAndSend(Map plan) {
    gpuci.Phases phases = new gpuci.Phases()
    Map sent = [:]
    new gpuci.Agents().onSuitable(plan.building) {
        Map cell = plan.cell + [architectures: new gpuci.Agents().architecturesAhead(plan.testing)]
        phases.checkOut(cell)
        sent.archived = new gpuci.Results().publishEarly(cell) {
            phases.withToolchains(cell) {
                sent.parcel = new gpuci.Parcel().send(name: cell.name, build: phases.compile(cell))
                sent.cell = phases.pinned(cell)
                sent.unix = isUnix()
            }
        }
    }
    return sent
}

private void receiveAndTest(Map plan, Map sent) {
    gpuci.Phases phases = new gpuci.Phases()
    new gpuci.Agents().withCardsFor(plan.testing, sent.cell, sent.unix) { String cards ->
        Map cell = sent.cell + [cards: cards]
        phases.withToolchains(cell) {
            new gpuci.Parcel().receive(sent.parcel)
            new gpuci.Results().publishAfter(cell, sent.archived) {
                boolean tested = phases.test(cell, sent.parcel.build)
                phases.finish(cell)
                return tested
            }
        }
    }
}
