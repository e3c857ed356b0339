document.title = [data.title, ...data.details].join(", ");
showGame(page, data);
