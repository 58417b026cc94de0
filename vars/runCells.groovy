List call(Object... arguments) {
    return new gpuci.Cells().inParallel(new gpuci.Engine().ask('PlanCells', step: 'runCells', options: arguments)) { Map work ->
        if (!work.label && work.placement == null) {
            cellPhase ''
            return work.body.call(work.cell)
        }
        gpuci.Agents agents = new gpuci.Agents()
        return agents.retryIfTakenAway {
            cellPhase 'agent'
            Map placed = work.label ? [agents: work.label, cards: '', count: 0] : gpuPlacement(work.placement)
            return agents.inTurn(placed) {
                cellPhase ''
                return work.body.call(work.cell)
            }
        }
    }
}
