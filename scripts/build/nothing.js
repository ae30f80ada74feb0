// Stands in for a module that a bundle imports and never uses.
export {};
