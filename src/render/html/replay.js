document.title = [data.title, ...data.details].join(", ");
keepPlaceInAddress(showGame(page, data));
