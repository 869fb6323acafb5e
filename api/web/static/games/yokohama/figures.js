// The figures that the lessons quote and no view carries. They decide nothing, and a test compares them with the server's.

export const FIGURES = {
  limits: {
    power: 5, buildingPower: 4, spread: 3, ordersInHand: 3, technologiesWithoutFee: 3, shopsToEnd: 8, tradingHousesToEnd: 4,
  },
  prices: { placing: 1, passing: 1, canal: 1, income: 1 },
  fullPowerPoints: 3,
  /** The pictures show this order, and what the Tea Plantation gives at this power. */
  order: { key: "order-02", nation: "FRANCE", cost: [{ item: "TEA", count: 2 }, { item: "FISH", count: 1 }], reward: [{ item: "POINTS", count: 3 }] },
  harvest: { power: 4, tea: 4 },
};
